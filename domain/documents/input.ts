import { z } from 'zod';
import { contractId } from '../contracts/input.ts';
import { fileName } from '../input/file-name.ts';
import { clearable, note, requiredLine } from '../input/text.ts';
import { was } from '../input/was.ts';
import { stepId } from '../plans/input.ts';
import { AUDIENCES } from '../plans/plan.ts';

const VERSION = 'version must be a whole number, from 1';

const uuid = (name: string): z.ZodGUID => z.guid(`${name} must be a UUID`).toLowerCase();
const audience = z.enum(AUDIENCES, `Audience must be one of ${AUDIENCES.join(', ')}`);

export const itemId = requiredLine('item_id', 120);

const whichDocument = { contract_id: contractId, document_id: uuid('document_id') };

const placement = {
  audience: audience.optional(),
  step_id: clearable(stepId).optional(),
  amendment_id: clearable(uuid('amendment_id')).optional(),
  item_id: clearable(itemId).optional().describe("The item of the contract's checklist that it is for"),
};

export const uploadInput = z.object({
  contract_id: contractId,
  name: fileName,
  document_id: uuid('document_id').optional().describe('Makes the file a new version of this document'),
  ...placement,
  at_most: audience
    .optional()
    .describe(
      "Limits the audience that a new version takes over, in case someone has just widened the document's",
    ),
});

export const refileInput = z.object({ ...whichDocument, ...placement, was });

export const whichVersion = {
  ...whichDocument,
  version: z.int(VERSION).min(1, VERSION).describe("The document's version, not the contract's"),
};

export const reason = note('Reason').min(1, 'Reason is required');

export const withdrawInput = z.object({ ...whichVersion, reason });

export const downloadInput = z.object({
  ...whichDocument,
  version: z.coerce
    .number(VERSION)
    .int(VERSION)
    .min(1, VERSION)
    .optional()
    .describe('Unless given, the current one'),
});

export type UploadInput = z.output<typeof uploadInput>;
export type RefileInput = z.output<typeof refileInput>;
export type WithdrawInput = z.output<typeof withdrawInput>;
