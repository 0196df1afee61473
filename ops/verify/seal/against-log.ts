import { otherKey } from '#command-api/audit/seals/read-seal.ts';
import type { SealFile } from '#command-api/audit/seals/schemas.ts';
import type { Finding, NamedContract, Subject } from '#domain/audit/seals/seal.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { EventStore } from '#event-store/event-store.ts';
import { parseStream } from '#event-store/streams.ts';
import { hasTable } from '#projections/database.ts';
import { checkAgainstLog } from '#workers/audit/seals/check-seal.ts';
import { givesTo, ownStreamsOf, streamsOf } from '#workers/audit/seals/subject.ts';
import { findExportKey } from '#workers/history/signing-key.ts';
import { SetupError } from '../../setup-error.ts';
import type { Log } from '../open-log.ts';
import { nameIn } from './name-in.ts';

const PAGE_SIZE = 500;

/** Every contract that the log ever gave the subject. It trusts no view. */
async function contractIdsOf(
  store: EventStore,
  subject: Subject,
  signal?: AbortSignal,
): Promise<Set<string>> {
  const ids = new Set<string>();
  for await (const { events } of store.replay(await store.head(), PAGE_SIZE)) {
    signal?.throwIfAborted();
    for (const event of events) {
      const { category, id } = parseStream(event.stream);
      if (category === contractAggregate.category && givesTo(subject, event)) ids.add(id);
    }
  }
  return ids;
}

export async function logFindings(
  seal: SealFile,
  { db, store }: Pick<Log, 'db' | 'store'>,
  signal?: AbortSignal,
): Promise<Finding[]> {
  const serversKey = (await hasTable(db, 'export_key')) ? await findExportKey(db) : undefined;
  const key = otherKey(seal, 'This server', serversKey?.signer.fingerprint);
  const ids = await contractIdsOf(store, seal.subject, signal);
  const own = await Promise.all(ownStreamsOf(seal.subject).map(({ name }) => store.readStream(name)));
  if (key.length > 0 && ids.size === 0 && own.flat().length === 0)
    throw new SetupError(
      'This log holds nothing of what the seal covers, and has another key. Either the seal is from another server, or everything was replaced. Check DATA_DIR and DATABASE_URL.',
    );

  for (const { contract_id } of seal.contracts) ids.delete(contract_id);
  const unsealed: NamedContract[] = [];
  for (const id of ids) unsealed.push(nameIn(id, await store.readStream(streamsOf(id).events.name)));
  return [...key, ...(await checkAgainstLog(seal, store, unsealed, signal))];
}
