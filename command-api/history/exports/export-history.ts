import type { Instant } from '#domain/calendar/dates.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { NO_SUCH_CONTRACT } from '#domain/contracts/rights.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { UnreadableStream } from '#event-store/repository.ts';
import { RequestRefused } from '#workers/errors.ts';
import { loadExportKey } from '#workers/history/signing-key.ts';
import type { Dependencies } from '../../dependencies.ts';
import { workOnHistory } from '../history-work.ts';
import { readStreams } from '../read-history.ts';
import type { HistoryCheck } from '../schemas.ts';
import { checkDocuments, documentEntries } from './document-entries.ts';
import type { ExportRequest, MadeFile } from './render-export.ts';
import type { ZipEntry } from './zip.ts';

interface Wanted extends Pick<ExportRequest, 'by' | 'rights' | 'formats'> {
  withDocuments: boolean;
}

export interface HistoryExport {
  at: Instant;
  contract: ContractRecord;
  check: HistoryCheck;
  /** The only file if one format is wanted, and otherwise the signed JSON. */
  main: MadeFile;
  /** The files, and then the intact documents. */
  entries: AsyncIterable<ZipEntry>;
  /** A sentence for each document that is damaged in the store. */
  leftOut: string[];
}

/** Makes a contract's files. Only documents are streamed, so any other failure still gets an error response. */
export async function exportHistory(
  deps: Dependencies,
  id: string,
  { by, rights, formats, withDocuments }: Wanted,
): Promise<HistoryExport> {
  const history = { streams: await readStreams(deps, id), rights, at: deps.clock() };
  const state = await workOnHistory(deps.threads, by, 'contractOfHistory', history);
  if (!state) throw new RequestRefused(NO_SUCH_CONTRACT);
  const { contract } = state;
  contract.agent_name ??= (await loadAccount(deps.accounts, contract.agent_email))?.name ?? null;
  const documents = withDocuments ? state.documents : [];
  const { sound, leftOut } = await checkDocuments(deps.documents, { id, documents });
  const key = await loadExportKey(deps.db);
  const request = { ...history, by, contract, key, formats, documents: sound, leftOut };
  const { files, check } = await deps.threads.run(by, 'renderExport', request);
  async function* entries(): AsyncGenerator<ZipEntry> {
    yield* files;
    yield* documentEntries(deps.documents, id, sound);
  }
  return { at: history.at, contract, check, main: files.at(-1) as MadeFile, entries: entries(), leftOut };
}

/** Whether a contract's export failed because of what is stored, so that the others can go on. */
export const isDamage = (error: unknown): error is UnreadableStream | RequestRefused =>
  error instanceof UnreadableStream || error instanceof RequestRefused;
