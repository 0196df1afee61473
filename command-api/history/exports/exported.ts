import type { Instant } from '#domain/calendar/dates.ts';
import type { Document } from '#domain/contracts/document.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { HistoryEntry } from '#domain/history/entry.ts';
import type { ExportKey } from '#workers/history/signing-key.ts';
import type { Streams } from '../read-history.ts';
import type { HistoryCheck } from '../schemas.ts';

/** One reading of a contract's history, which every format is made from. */
export interface Exported {
  by: string;
  at: Instant;
  contract: ContractRecord;
  documents: Document[];
  streams: Streams;
  entries: HistoryEntry[];
  check: HistoryCheck;
  /** In a zip, a sentence for each document that is damaged in the store. */
  leftOut?: string[];
  key: ExportKey;
}
