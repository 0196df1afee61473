import { hash } from 'node:crypto';
import { z } from 'zod';
import { filesInRegister } from '#command-api/audit/export/list-files.ts';
import {
  INDEX_FILE,
  type IndexedContract,
  OFFICE_FORMAT,
  OFFICE_FORMAT_VERSION,
  type OfficeIndex,
  officeIndex,
  STREAM_FILES,
} from '#command-api/audit/export/office-index.ts';
import { readSigned } from '#command-api/history/exports/read-signed.ts';
import { HISTORY_FILE } from '#command-api/history/exports/signed-json.ts';
import { brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import { registerAggregate } from '#domain/brokerages/register.ts';
import type { SealedEvent } from '#event-store/event-store.ts';
import { sealedEvent } from '#event-store/sealed-event.ts';
import { streamName } from '#event-store/streams.ts';
import { SetupError } from '../../setup-error.ts';
import { hashEach, isZip, withZip, type ZippedFile } from '../open-zip.ts';
import { parseHistory } from '../read-export.ts';
import { checkZippedFiles, faultsAmong } from '../read-zip.ts';
import { type ExportedStream, exportFaults } from '../verify-export.ts';

/** The office's own files, or one contract's folder. */
export interface OfficePart {
  /** Absent for the office's own files. */
  contract?: Included;
  /** Only those whose file is as the index signed it. */
  streams: ExportedStream[];
  documents: number;
  faults: string[];
}

export interface OfficeExport {
  index: OfficeIndex & { isSigned: boolean };
  /** Checks the zip one part at a time, so that it holds one history at most. */
  parts(): AsyncGenerator<OfficePart>;
}

type Index = OfficeExport['index'];
type Included = Extract<IndexedContract, { status: 'included' }>;

/** A file's content, if it has this hash. */
async function readIntact(files: ZippedFile[], name: string, sha256?: string): Promise<Buffer | undefined> {
  const bytes = await files.find((file) => file.name === name)?.read();
  return bytes && hash('sha256', bytes) === sha256 ? bytes : undefined;
}

async function ownPart(index: Index, files: ZippedFile[], fingerprint?: string): Promise<OfficePart> {
  async function streamIn(
    file: string,
    aggregate: { category: string },
  ): Promise<{ name: string; events: SealedEvent[] }[]> {
    const bytes = await readIntact(files, file, index.files.find(({ name }) => name === file)?.sha256);
    // Events that are malformed were so in the log, and the index says so among its faults.
    const events = bytes && z.array(sealedEvent).safeParse(JSON.parse(bytes.toString())).data;
    return events ? [{ name: streamName(aggregate, index.brokerage_id), events }] : [];
  }
  const register = await streamIn(STREAM_FILES.register, registerAggregate);
  const streams = [...(await streamIn(STREAM_FILES.brokerage, brokerageAggregate)), ...register];
  const indexed = new Set(index.contracts.map(({ file_number }) => file_number));
  const gaps = filesInRegister(register[0]?.events ?? []).filter(
    ({ file_number }) => !indexed.has(file_number),
  );
  const faults = [
    ...exportFaults({ ...index, streams }, fingerprint),
    ...faultsAmong(await hashEach(files), index.files, 'the index'),
    ...gaps.map(({ file_number }) => `File ${file_number} is in the register, but not in the index.`),
  ];
  return { streams, documents: 0, faults };
}

async function contractPart(contract: Included, files: ZippedFile[]): Promise<OfficePart> {
  const { folder, history_sha256: sha256 } = contract;
  const unchecked = { contract, streams: [], documents: 0 };
  if (files.length === 0)
    return { ...unchecked, faults: [`${folder}: the whole folder is missing from the zip.`] };

  const inFolder = (line: string): string => `${folder}: ${line}`;
  const histories = files.filter(({ name }) => name === HISTORY_FILE);
  const faults = faultsAmong(await hashEach(histories), [{ name: HISTORY_FILE, sha256 }], 'the index');
  const bytes = await readIntact(histories, HISTORY_FILE, sha256);
  if (!bytes)
    return {
      ...unchecked,
      faults: faults.map((line) => inFolder(`${line} Without it, the folder cannot be checked.`)),
    };

  try {
    const history = parseHistory(HISTORY_FILE, bytes);
    const others = await hashEach(files.filter((file) => !histories.includes(file)));
    const { documents, faults: ofFiles } = checkZippedFiles([], history.files ?? [], others);
    faults.push(...exportFaults(history), ...ofFiles);
    return { contract, streams: history.streams, documents, faults: faults.map(inFolder) };
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return { ...unchecked, faults: [inFolder(error.message)] };
  }
}

async function* partsOf(index: Index, files: ZippedFile[], fingerprint?: string): AsyncGenerator<OfficePart> {
  if (!index.isSigned) {
    yield {
      streams: [],
      documents: 0,
      faults: [`${INDEX_FILE} was changed after it was signed, so nothing else can be checked.`],
    };
    return;
  }
  const included = index.contracts.filter((contract) => contract.status === 'included');
  const folders = new Map(included.map(({ folder }): [string, ZippedFile[]] => [folder, []]));
  const rest: ZippedFile[] = [];
  for (const file of files) {
    const [, folder = '', name = ''] = /^([^/]+\/[^/]+)\/(.*)$/s.exec(file.name) ?? [];
    if (!folders.get(folder)?.push({ ...file, name })) rest.push(file);
  }
  yield await ownPart(index, rest, fingerprint);
  for (const contract of included) yield await contractPart(contract, folders.get(contract.folder) ?? []);
}

/** Whether a path is an office's zip, even one that has lost its index. */
export async function isOfficeExport(path: string): Promise<boolean> {
  if (!(await isZip(path).catch(() => false))) return false;
  return withZip(path, async (files) => {
    const has = (wanted: string): boolean => files.some(({ name }) => name === wanted);
    return has(INDEX_FILE) || has(STREAM_FILES.register);
  });
}

/** Opens an office's zip for `work`. It needs no database. `fingerprint` is the signer that it must have. */
export function withOfficeExport<Result>(
  path: string,
  fingerprint: string | undefined,
  work: (office: OfficeExport) => Promise<Result>,
): Promise<Result> {
  return withZip(path, async (files) => {
    const file = files.find(({ name }) => name === INDEX_FILE);
    const bytes = await file?.read();
    const kind = { format: OFFICE_FORMAT, version: OFFICE_FORMAT_VERSION, schema: officeIndex };
    const index = bytes && readSigned(INDEX_FILE, bytes, kind, SetupError);
    if (!index)
      throw new SetupError(
        `${INDEX_FILE} is missing from ${path}, or cannot be read, so nothing can be checked.`,
      );
    const others = files.filter((each) => each !== file);
    return work({ index, parts: () => partsOf(index, others, fingerprint) });
  });
}
