// The index signs each folder's history.json, which signs the rest of its folder. So the index covers every
// document, and yet grows only with the number of files.
import { z } from 'zod';
import { signerReply } from '../../history/exports/schemas.ts';

export const OFFICE_FORMAT = 'closing-countdown-office';
export const OFFICE_FORMAT_VERSION = 1;

export const INDEX_FILE = 'index.json';
/** The events of the brokerage, and of its register of file numbers. */
export const STREAM_FILES = { brokerage: 'brokerage.json', register: 'register.json' };

/** Why a file number has no folder. */
export const ABSENCES = {
  released: 'Released to its agent',
  'outside-period': 'Outside the period',
  damaged: 'Damaged',
};
export type Absence = keyof typeof ABSENCES;

const numbered = z.object({ file_number: z.string().nullable(), contract_id: z.string() });

const indexedContract = z.discriminatedUnion('status', [
  numbered.extend({
    status: z.literal('included'),
    address: z.string(),
    folder: z.string(),
    history_sha256: z.string(),
  }),
  numbered.extend({ status: z.enum(['released', 'outside-period', 'damaged']) }),
]);
export type IndexedContract = z.infer<typeof indexedContract>;

export const officeIndex = z.object({
  brokerage_id: z.string(),
  brokerage_name: z.string(),
  from: z.iso.date().nullable(),
  to: z.iso.date().nullable(),
  exported_at: z.string(),
  exported_by: z.string(),
  signer: signerReply,
  /** What the server found wrong, apart from what each history says of itself. */
  faults: z.array(z.string()),
  /** Every file number that the brokerage has issued. */
  contracts: z.array(indexedContract),
  /** Everything outside the contracts' folders. */
  files: z.array(z.object({ name: z.string(), sha256: z.string() })),
  signature: z.string(),
});
export type OfficeIndex = z.infer<typeof officeIndex>;
