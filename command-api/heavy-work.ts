import { renderClosingFiles } from './audit/export/closing-files.ts';
import { renderFeed } from './daily-work/feed/render-feed.ts';
import { HISTORY_WORK } from './history/history-work.ts';
import { readSpreadsheet, refusedCsv } from './transfer/import/read-spreadsheet.ts';

/**
 * What would hold up other requests, and so runs in a worker thread. Each function takes one value and returns one,
 * and both are copied between threads: plain data, in which many small objects are slow and text or bytes are not.
 */
export const HEAVY_WORK = { ...HISTORY_WORK, renderFeed, renderClosingFiles, readSpreadsheet, refusedCsv };

export type WorkName = keyof typeof HEAVY_WORK;
export type InputOf<Name extends WorkName> = Parameters<(typeof HEAVY_WORK)[Name]>[0];
export type ResultOf<Name extends WorkName> = Awaited<ReturnType<(typeof HEAVY_WORK)[Name]>>;

export interface Threads {
  /** An account's work goes one piece at a time, so that nobody holds every thread. */
  run<Name extends WorkName>(account: string, name: Name, input: InputOf<Name>): Promise<ResultOf<Name>>;
}
