import { Readable } from 'node:stream';
import { toRecord } from '#domain/contracts/record.ts';
import { rightsOf } from '#domain/contracts/rights.ts';
import { explainedAnew } from '#domain/contracts/schedule/timeline.ts';
import { accept } from '#domain/decision.ts';
import { plainWordsOf } from '#domain/history/export-name.ts';
import { formatAddress } from '#domain/places/address.ts';
import { parseStream } from '#event-store/streams.ts';
import type { ListedContract } from '#projections/contracts/listed-contract.ts';
import { listSetAside } from '#projections/runner/set-aside/set-aside.ts';
import { unlessRefused } from '#workers/errors.ts';
import { contractLoader } from '../../contracts/csv/contract-loader.ts';
import { LIST_COLUMNS, type ListRow } from '../../contracts/csv/list-csv.ts';
import { readEach } from '../../contracts/csv/whole-list.ts';
import type { Dependencies } from '../../dependencies.ts';
import { exportHistory, isDamage } from '../../history/exports/export-history.ts';
import type { ZipEntry } from '../../history/exports/zip.ts';
import { actorOf } from '../../http/actor.ts';
import { csvStream } from '../../http/csv.ts';

async function* jsonList(rows: AsyncIterable<ListRow>): AsyncGenerator<string> {
  let separator = '\n';
  yield '[';
  for await (const { record } of rows) {
    yield separator + JSON.stringify(record, null, 2);
    separator = ',\n';
  }
  yield '\n]\n';
}

/** One house can be sold twice, and a client chooses the ids, so only the whole id tells two folders apart. */
const folderOf = (listed: ListedContract): string =>
  `contracts/${[...plainWordsOf(listed), listed.contract_id].join('-')}`;

/** An agent's contracts as files. A damaged contract is listed in a note, and the rest are exported. */
export async function* contractFiles(
  deps: Dependencies,
  email: string,
  list: readonly ListedContract[],
): AsyncGenerator<ZipEntry> {
  const problems = new Map<string, string>();

  async function unlessDamaged<Value>(
    listed: ListedContract,
    reading: Promise<Value>,
  ): Promise<Value | null> {
    try {
      return await reading;
    } catch (error) {
      if (!isDamage(error)) throw error;
      problems.set(listed.contract_id, `${formatAddress(listed)} (${listed.contract_id}): ${error.message}`);
      return null;
    }
  }

  const loader = contractLoader(deps, { agents: [{ agent: email, side: 'both' }] });

  // Recheck the agent, because a contract can be reassigned during a long download.
  const rows = (): AsyncIterable<ListRow> =>
    readEach(list, async (listed) => {
      const contract = await loader.load(listed.contract_id);
      return contract?.agent.email === email
        ? { listed, record: toRecord(explainedAnew(contract), 'agent') }
        : null;
    });

  yield { name: 'contracts.csv', content: csvStream(LIST_COLUMNS, rows(), loader.notes) };
  yield { name: 'contracts.json', content: Readable.from(jsonList(rows()), { objectMode: false }) };

  const histories = readEach(list, async (listed) => {
    const id = listed.contract_id;
    if (!(await unlessDamaged(listed, deps.bulkContracts.load(id)))) return null;
    const exported = await unlessDamaged(
      listed,
      exportHistory(deps, id, {
        by: email,
        rights: rightsOf('agent'),
        formats: ['csv', 'json'],
        withDocuments: true,
      }),
    );
    if (exported?.contract.agent_email !== email) return null;
    const data = {
      format: 'account' as const,
      version: exported.contract.version,
      hash: exported.check.last_hash,
    };
    const recording = deps.activities.execute(id, {
      actor: actorOf({ email }),
      decide: () => accept({ type: 'HistoryExported', data }),
    });
    const recorded = await unlessDamaged(listed, recording.then(unlessRefused));
    return recorded && { id, exported, folder: folderOf(listed) };
  });

  for await (const { id, exported, folder } of histories) {
    const { entries, leftOut } = exported;
    for await (const file of entries) yield { ...file, name: `${folder}/${file.name}` };
    for (const line of leftOut)
      problems.set(`${id} ${line}`, `${formatAddress(exported.contract)} (${id}): ${line}`);
  }

  for (const { stream, title, owners } of await listSetAside(deps.db)) {
    if (owners.includes(email) && !problems.has(parseStream(stream).id))
      problems.set(stream, `${title} cannot be read, and is set aside (${stream}).`);
  }
  if (problems.size > 0)
    yield { name: 'PROBLEMS.txt', content: `${[...problems.values()].join('\r\n')}\r\n` };
}
