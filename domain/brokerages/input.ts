import { z } from 'zod';
import { contractId } from '../contracts/input.ts';
import { email } from '../input/email.ts';
import { boundedList } from '../input/list.ts';
import { note, requiredLine } from '../input/text.ts';
import { versionNumber } from '../input/whole-number.ts';
import { MEMBER_ROLES } from '../teams/roster.ts';

export const MAX_BROUGHT = 10_000;

export const brokerageId = z.guid('brokerage_id must be a UUID').toLowerCase();
export const brokerageName = requiredLine('Brokerage name', 100);

export const broughtContracts = boundedList(contractId, MAX_BROUGHT, {
  notAList: 'contract_ids must be a list',
  tooLong: `At most ${MAX_BROUGHT.toLocaleString('en-US')} contracts can be brought in`,
})
  .default([])
  .describe("The caller's open contracts that they were shown, and that go on file");

export const memberInput = z.object({
  email: email({ required: 'Email is required' }),
  role: z.enum(MEMBER_ROLES, 'Role must be agent or broker').default('agent'),
});

export const reviewInput = z.object({
  contract_id: contractId,
  version: versionNumber.describe('The version that the broker looked at'),
  note: note('Note').default(''),
});

export const reassignInput = z.object({
  contract_id: contractId,
  agent_email: email({ required: 'Please choose an agent' }),
  reason: note('Reason').default(''),
});

export const releaseInput = z.object({ contract_id: contractId, reason: note('Reason').default('') });
