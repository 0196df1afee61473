import { serialize } from 'node:v8';
import { toCsv } from '../../http/csv.ts';
import { describeFile, type RefusedRow, refusedRows } from './describe-file.ts';
import { type FileChoices, type ReadFile, readFile } from './files/read-file.ts';
import { type RowSettings, readRows } from './read-rows.ts';

export interface Upload {
  bytes: Uint8Array;
  choices: FileChoices;
}

export interface Spreadsheet {
  described: ReturnType<typeof describeFile>;
  /** As the rows name them. */
  agents: string[];
  /** Each is serialized, so that the server unpacks one at a time, and never 10,000 rows at once. */
  batches: Uint8Array[];
}

const open = ({ bytes, choices }: Upload): Promise<ReadFile> => readFile(Buffer.from(bytes), choices);

export async function readSpreadsheet(upload: Upload & { settings: RowSettings }): Promise<Spreadsheet> {
  const file = await open(upload);
  const agents = new Set<string>();
  const batches: Uint8Array[] = [];
  for (const batch of readRows(file.table, upload.settings)) {
    for (const { agent } of batch) if (agent) agents.add(agent);
    batches.push(serialize(batch));
  }
  return { described: describeFile(file, [...agents]), agents: [...agents], batches };
}

export async function refusedCsv(upload: Upload & { refused: RefusedRow[] }): Promise<Uint8Array> {
  return Buffer.from(toCsv(refusedRows((await open(upload)).table, upload.refused)));
}
