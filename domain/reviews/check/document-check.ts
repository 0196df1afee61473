import type { CalendarDate } from '../../calendar/dates.ts';
import type { Contract } from '../../contracts/contract.ts';
import type { Document, DocumentVersion } from '../../contracts/document.ts';
import { type ReadValue, valuesRead } from '../../contracts/read-values/read-value.ts';
import { isAddressOf } from '../../reading/deal/same-address.ts';
import type { AmendmentReading, ContractReading } from '../../reading/reading.ts';
import { compareValue } from './compare-value.ts';

export const READABLE_TYPES = ['application/pdf', 'image/jpeg', 'image/png'];

/** What the reader found in a file. It is kept as read, so that it is held against the contract as that is today. */
export type FileReading =
  | { state: 'other' }
  | { state: 'unreadable'; problem: string }
  | { state: 'contract' | 'amendment'; form: string | null; address: string | null; values: ReadValue[] };

/** Gives the reading of some content, if it has been read. */
export type ReadingOf = (sha256: string) => FileReading | undefined;

export const CHECK_STATES = ['waiting', 'contract', 'amendment', 'other', 'unreadable'] as const;

export interface Difference {
  field: string;
  label: string;
  /** Both as people write them. */
  document: string;
  file: string;
  page: number;
  doubtful: boolean;
  amended_on: CalendarDate | null;
}

export interface DocumentCheck {
  state: (typeof CHECK_STATES)[number];
  form: string | null;
  problem: string | null;
  other_property: string | null;
  differences: Difference[];
  agrees: string[];
  not_compared: string[];
}

export function toFileReading(reading: ContractReading | AmendmentReading): FileReading {
  const { form, sources } = reading;
  if ('amendment' in reading) {
    const values = valuesRead(reading.amendment, sources);
    return { state: 'amendment', form, address: reading.other_property ?? null, values };
  }
  const { contract } = reading;
  return {
    state: 'contract',
    form,
    address: contract.address ?? null,
    values: valuesRead(contract, sources),
  };
}

const NOTHING = {
  form: null,
  problem: null,
  other_property: null,
  differences: [],
  agrees: [],
  not_compared: [],
};

/** Holds a document's prices and dates against the contract's. `reading` is undefined until the file has been read. */
export function checkDocument(
  contract: Contract,
  { amendmentId }: Document,
  { mediaType, sha256 }: DocumentVersion,
  reading: FileReading | undefined,
): DocumentCheck {
  if (!READABLE_TYPES.includes(mediaType))
    return { ...NOTHING, state: 'unreadable', problem: 'Only a PDF, JPEG or PNG can be read.' };
  if (!reading) return { ...NOTHING, state: 'waiting' };
  if (!('values' in reading)) return { ...NOTHING, ...reading };

  const { state, form, address, values } = reading;
  const own = contract.amendments.find((each) => each.id === amendmentId || each.sha256 === sha256);
  const compared = values.flatMap((value) => {
    const comparison = compareValue(contract, value, state === 'amendment' ? own : undefined);
    return comparison ? { ...value, ...comparison } : [];
  });
  const labelsOf = (outcome: string): string[] =>
    compared.filter((each) => each.outcome === outcome).map(({ label }) => label);
  return {
    ...NOTHING,
    state,
    form,
    other_property: address !== null && !isAddressOf(contract.property, address) ? address : null,
    differences: compared.flatMap((each) => {
      if (each.outcome !== 'differs') return [];
      const { field, label, document, file, page, doubtful, amendedOn } = each;
      return { field, label, document, file, page, doubtful, amended_on: amendedOn };
    }),
    agrees: labelsOf('agrees'),
    not_compared: labelsOf('unmatched'),
  };
}

/** A line for each finding that no amendment explains. */
export function conflictsIn({ other_property, differences }: DocumentCheck): string[] {
  return [
    ...(other_property ? [`It is for ${other_property}`] : []),
    ...differences.flatMap(({ label, document, file, amended_on }) =>
      amended_on ? [] : `${label}: ${document} here, and ${file} on the file`,
    ),
  ];
}
