// Compiled on first use, because this check runs on every command.

import { z } from 'zod';
import type { Activity } from '#domain/contracts/activity/activity.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { toRecord } from '#domain/contracts/record.ts';
import { requireSoundCalendar } from '#domain/contracts/require-calendar.ts';
import { contractReply } from './schemas.ts';

let compiledReply: z.ZodType | undefined;

export function checkContract(contract: Contract): void {
  requireSoundCalendar(contract);
  compiledReply ??= z.compile(contractReply);
  compiledReply.parse(toRecord(contract, 'agent'));
}

const linkId = z.guid();

export function checkActivity({ links }: Activity): void {
  for (const { id } of links.values()) linkId.parse(id);
}
