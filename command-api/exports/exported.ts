import type { Instant } from '#domain/calendar/dates.ts';
import type { Document } from '#domain/contract/documents/document.ts';
import type { HistoryEntry } from '#domain/contract/history/entry.ts';
import type { ContractRecord } from '#domain/contract/record.ts';
import type { Streams } from '../history/read-history.ts';
import type { HistoryCheck } from '../history/schemas.ts';
import type { ExportKey } from './signing-key.ts';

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
