// The document store and the log share no transaction. So code that adds or withdraws content first takes a
// lease (a row of `document_claims`). When the last lease ends, the content is deleted unless the contract
// refers to it. Only leased content is deleted: the store is never scanned for unknown files.

import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import pLimit from 'p-limit';
import { holdsContent } from '#domain/contracts/document.ts';
import { StoreUnavailable } from '#event-store/event-store.ts';
import { keyedMutex } from '#event-store/keyed-mutex.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';
import { withTransactionLock } from '#projections/locks.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { type ContentKey, pathOf } from './store.ts';

/** After this long, the lease's process is assumed to have died. */
export const LEASE_MS = 30 * 60_000;

export const documentMigrations: Migration[] = [
  {
    name: 'documents-001-claims',
    sql: `create table document_claims (
      id uuid primary key,
      contract_id uuid not null,
      sha256 text not null,
      expires_at timestamptz not null
    )`,
  },
];

interface Lease extends ContentKey {
  id: string;
}

export interface Leases {
  /**
   * Runs `work` while protecting the content from deletion, then deletes it unless the contract refers to it.
   * `work` must call `confirm` just before it appends. That throws if the lease is too old to rely on.
   */
  withLease<Result>(key: ContentKey, work: (confirm: () => void) => Promise<Result>): Promise<Result>;
  /** Ends the expired leases left by a crash or an outage. */
  sweep(stopping: AbortSignal): Promise<void>;
}

export function createLeases({ db, contracts, documents, clock, logger }: WorkerDependencies): Leases {
  const onFailure = (err: unknown): void => logger.warn({ err }, "a document's content is left to the sweep");
  // Ending a lease holds one connection while reading the log on another, so limit the concurrency.
  const fewAtOnce = pLimit(4);
  const withLock = keyedMutex();

  const locked = (key: ContentKey, work: (tx: Database) => Promise<unknown>): Promise<unknown> =>
    withTransactionLock(db, ['document-content', pathOf(key)], work);

  async function endIn(tx: Database, { id, ...key }: Lease): Promise<void> {
    const { rows: others } = await sql`
      with ended as (delete from document_claims where id = ${id})
      select from document_claims where contract_id = ${key.contractId} and sha256 = ${key.sha256} and id <> ${id}`.execute(
      tx,
    );
    if (others.length > 0) return;
    const contract = await contracts.load(key.contractId);
    if (!holdsContent(contract?.documents ?? [], key.sha256)) await documents.remove(key);
  }

  const end = (lease: Lease): Promise<unknown> =>
    withLock(pathOf(lease), () => fewAtOnce(() => locked(lease, (tx) => endIn(tx, lease))));

  /** A failure here must not fail the caller's work. The lease is marked expired, and the sweep retries. */
  async function endOrLeave(lease: Lease): Promise<void> {
    await end(lease).catch(async (error: unknown) => {
      onFailure(error);
      await sql`update document_claims set expires_at = ${clock()} where id = ${lease.id}`
        .execute(db)
        .catch(onFailure);
    });
  }

  return {
    async withLease<Result>(
      key: ContentKey,
      work: (confirm: () => void) => Promise<Result>,
    ): Promise<Result> {
      const lease = { id: randomUUID(), ...key };
      const madeAt = Date.parse(clock());
      await withLock(pathOf(key), () =>
        locked(key, (tx) =>
          sql`insert into document_claims values (${lease.id}, ${key.contractId}, ${key.sha256}, ${new Date(madeAt + LEASE_MS)})`.execute(
            tx,
          ),
        ),
      );
      function confirm(): void {
        if (Date.parse(clock()) - madeAt > LEASE_MS / 2)
          throw new StoreUnavailable('The claim on the content is too old');
      }
      const result = await work(confirm).catch(async (error: unknown) => {
        // An append whose reply was lost may still commit, so let the lease expire instead of ending it.
        if (!(error instanceof StoreUnavailable)) await endOrLeave(lease);
        throw error;
      });
      await endOrLeave(lease);
      return result;
    },

    async sweep(stopping): Promise<void> {
      const { rows } = await sql<Lease>`
        select id, contract_id as "contractId", sha256 from document_claims where expires_at <= ${clock()}`.execute(
        db,
      );
      const failures: unknown[] = [];
      for (const lease of rows)
        if (!stopping.aborted) await end(lease).catch((error) => failures.push(error));
      if (failures.length > 0) throw failures[0];
    },
  };
}
