import type { Instant } from '#domain/calendar/dates.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { Right } from '#domain/contracts/rights.ts';
import type { HistoryEntry } from '#domain/history/entry.ts';
import type { ExportKey } from '#workers/history/signing-key.ts';
import type { HistoryCheck } from '../schemas.ts';
import type { Streams } from '../streams.ts';

/** A snapshot of a contract's history, from which every export format is made. */
export interface Exported {
  by: string;
  /** Theirs, on this contract. */
  rights: readonly Right[];
  at: Instant;
  contract: ContractRecord;
  streams: Streams;
  entries: HistoryEntry[];
  check: HistoryCheck;
  /** In a zip, a sentence for each document that is damaged in the store. */
  leftOut?: string[];
  key: ExportKey;
}
