import type { Readable } from 'node:stream';
import { type ContractRecord, toRecord } from '#domain/contracts/record.ts';
import { listLackingFiles } from '#projections/documents/lacking-files.ts';
import { CONTRACT_COLUMNS } from '../contracts/csv/contract-columns.ts';
import { contractLoader } from '../contracts/csv/contract-loader.ts';
import { readEach, WHOLE_LIST } from '../contracts/csv/whole-list.ts';
import type { Dependencies } from '../dependencies.ts';
import { type Columns, csvStream } from '../http/csv.ts';

const COLUMNS: Columns<{ record: ContractRecord; titles: string[] }> = {
  'File number': ({ record }) => record.filing?.file_number ?? null,
  'Missing documents': ({ titles }) => titles.join('; ') || 'No documents at all',
  ...CONTRACT_COLUMNS,
};

/** A brokerage's contracts that lack a required document, with the name of each. */
export async function lackingCsv(
  { db, bulkContracts }: Dependencies,
  request: Omit<Parameters<typeof listLackingFiles>[1], 'limit' | 'cursor'>,
): Promise<Readable> {
  const { items } = await listLackingFiles(db, { ...request, ...WHOLE_LIST });
  const loader = contractLoader({ db, bulkContracts }, request);
  const rows = readEach(items, async ({ contract_id, items: lacking }) => {
    const contract = await loader.load(contract_id);
    if (contract?.filing?.brokerageId !== request.brokerageId) return null;
    return { record: toRecord(contract, 'broker'), titles: lacking.map(({ name }) => name) };
  });
  return csvStream(COLUMNS, rows, loader.notes);
}
