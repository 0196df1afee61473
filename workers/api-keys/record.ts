import type { Actor } from '#domain/aggregate.ts';
import type { ApiKeyEvent } from '#domain/api-key.ts';
import { accept, type Decision, refuse } from '#domain/decision.ts';
import { keyedCommandId } from '#event-store/command-id.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { accountIdOf } from '#event-store/streams.ts';
import type { Job } from '#projections/runner/job.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { unlessRefused } from '../errors.ts';
import { type KeyRow, tables } from './table.ts';

type Dependencies = Pick<WorkerDependencies, 'db' | 'accounts' | 'brokerages'>;

const NO_OWNER = refuse('not-found', "The key's account or brokerage is not in the log");

/** Appends to the stream of the key's owner, once for each key and type of event. */
export function recordKeyEvent(
  { accounts, brokerages }: Dependencies,
  { id, maker, brokerage_id }: Pick<KeyRow, 'id' | 'maker' | 'brokerage_id'>,
  event: ApiKeyEvent,
  actor: Actor,
): Promise<unknown> {
  const command = {
    actor,
    id: keyedCommandId(event.type, id, []),
    decide: (owner: object | null): Decision<ApiKeyEvent> => (owner ? accept(event) : NO_OWNER),
  };
  return brokerage_id
    ? brokerages.execute(brokerage_id, command).then(unlessRefused)
    : accounts.execute(accountIdOf(maker), command).then(unlessRefused);
}

/** A key ends in its table first, so that neither a crash nor a damaged stream can keep it alive. */
export async function recordEndings(deps: Dependencies, keys: readonly KeyRow[]): Promise<void> {
  for (const key of keys) {
    const { id, name, ending, ended_by } = key;
    if (!ending) continue;
    const event = { type: 'ApiKeyRevoked', data: { keyId: id, name, cause: ending } } as const;
    const actor: Actor = ended_by ? { kind: 'user', email: ended_by } : { kind: 'system' };
    if (await unlessUnreadable(recordKeyEvent(deps, key, event, actor)))
      await tables(deps.db).updateTable('api_keys').set({ owes_event: false }).where('id', '=', id).execute();
  }
}

export function keyEndingsJob(deps: Dependencies): Job {
  return {
    name: 'api-key-endings',
    everyMs: 10_000,
    run: async () =>
      recordEndings(
        deps,
        await tables(deps.db).selectFrom('api_keys').selectAll().where('owes_event', '=', true).execute(),
      ),
  };
}
