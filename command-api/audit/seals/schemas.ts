import { z } from 'zod';
import { FINDING_KINDS, type Statement } from '#domain/audit/seals/seal.ts';
import { signerReply } from '../../history/exports/schemas.ts';
import { instantReply } from '../../http/schemas.ts';

const end = z.object({ version: z.int().min(1).max(2_000_000_000), hash: z.string() });

const namedContract = z.object({
  contract_id: z.string(),
  file_number: z.string().nullable(),
  address: z.string().nullable(),
});

const finding = z.object({
  kind: z.enum(FINDING_KINDS),
  contract: namedContract.nullable().describe('Null if it concerns no one contract'),
  problem: z.string(),
});

export const sealFile = z.object({
  subject: z.object({ kind: z.enum(['brokerage', 'agent']), id: z.guid(), name: z.string() }),
  number: z.int(),
  sealed_at: z.iso.datetime({ precision: 3 }),
  previous: z.string().nullable(),
  hash: z.string(),
  signer: signerReply,
  faults: z.array(finding.extend({ found_in: z.int() })),
  streams: z.record(z.string(), end),
  contracts: z.array(namedContract.extend({ events: end.nullable(), activity: end.nullable() })),
  timestamp: z.string().nullable(),
  signature: z.string(),
}) satisfies z.ZodType<Statement>;

export type SealFile = z.infer<typeof sealFile>;

export const sealReply = z
  .object({
    number: z.int(),
    sealed_at: instantReply,
    hash: z.string(),
    by: z.string().nullable().describe('Who asked for it. Null for a daily seal'),
    contracts: z.int(),
    faults: z.int().describe('How many it records, with those of earlier seals'),
    stamp: z.enum(['none', 'failed', 'stamped']),
    kept: z.boolean().describe('Whether the server still has its file'),
  })
  .meta({ id: 'Seal' });

export type SealReply = z.infer<typeof sealReply>;

export const sealCheck = z
  .object({
    intact: z.boolean(),
    number: z.int(),
    sealed_at: instantReply,
    contracts: z.int().describe('How many the seal holds'),
    stamp: z.object({ at: instantReply, authority: z.string() }).nullable(),
    findings: z.array(finding),
  })
  .meta({ id: 'SealCheck' });

export type SealCheck = z.infer<typeof sealCheck>;

export const dailySeal = z.object({ enabled: z.boolean('enabled must be true or false') });

export const dailySealReply = dailySeal.extend({
  server_seals_daily: z.boolean().describe('False if the operator has switched all daily seals off'),
});

export type DailySeal = z.infer<typeof dailySealReply>;
