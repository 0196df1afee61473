// The store and the log cannot be written in one transaction. So whoever is about to add or withdraw content
// first writes a claim on it, and the last claim to end asks the log whether the content is still wanted.
// Only claimed content is ever removed: a store is never listed and emptied of what the log does not know.

import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import pLimit from 'p-limit';
import { holdsContent } from '#domain/contracts/document.ts';
import { StoreUnavailable } from '#event-store/event-store.ts';
import { keyedMutex } from '#event-store/keyed-mutex.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { type ContentKey, pathOf } from './store.ts';

/** After this long, a claim is taken for that of a process that died. */
export const CLAIM_MS = 30 * 60_000;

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

interface Claim extends ContentKey {
  id: string;
}

export interface Claims {
  /**
   * Runs `work`, during which nobody removes the content. Afterwards it is removed unless the contract holds it.
   * `work` calls `confirm` just before it appends, which throws if the claim is too old to rely on.
   */
  holding<Result>(key: ContentKey, work: (confirm: () => void) => Promise<Result>): Promise<Result>;
  /** Ends the claims that a crash or an outage left. */
  sweep(stopping: AbortSignal): Promise<void>;
}

export function createClaims({ db, contracts, documents, clock, logger }: WorkerDependencies): Claims {
  const onFailure = (err: unknown): void => logger.warn({ err }, "a document's content is left to the sweep");
  // Ending a claim holds one connection while it reads the log on another, so only a few may at once.
  const fewAtOnce = pLimit(4);
  const withLock = keyedMutex();

  const locked = (key: ContentKey, work: (tx: Database) => Promise<unknown>): Promise<unknown> =>
    db.transaction().execute(async (tx) => {
      await sql`select pg_advisory_xact_lock(hashtext('document-content'), hashtext(${pathOf(key)}))`.execute(
        tx,
      );
      return work(tx);
    });

  async function endIn(tx: Database, { id, ...key }: Claim): Promise<void> {
    const { rows: others } = await sql`
      with ended as (delete from document_claims where id = ${id})
      select from document_claims where contract_id = ${key.contractId} and sha256 = ${key.sha256} and id <> ${id}`.execute(
      tx,
    );
    if (others.length > 0) return;
    const contract = await contracts.load(key.contractId);
    if (!holdsContent(contract?.documents ?? [], key.sha256)) await documents.remove(key);
  }

  const end = (claim: Claim): Promise<unknown> =>
    withLock(pathOf(claim), () => fewAtOnce(() => locked(claim, (tx) => endIn(tx, claim))));

  /** The work's own outcome stands whatever happens here, and the sweep tries again. */
  async function endOrLeave(claim: Claim): Promise<void> {
    await end(claim).catch(async (error: unknown) => {
      onFailure(error);
      await sql`update document_claims set expires_at = ${clock()} where id = ${claim.id}`
        .execute(db)
        .catch(onFailure);
    });
  }

  return {
    async holding<Result>(key: ContentKey, work: (confirm: () => void) => Promise<Result>): Promise<Result> {
      const claim = { id: randomUUID(), ...key };
      const madeAt = Date.parse(clock());
      await withLock(pathOf(key), () =>
        locked(key, (tx) =>
          sql`insert into document_claims values (${claim.id}, ${key.contractId}, ${key.sha256}, ${new Date(madeAt + CLAIM_MS)})`.execute(
            tx,
          ),
        ),
      );
      function confirm(): void {
        if (Date.parse(clock()) - madeAt > CLAIM_MS / 2)
          throw new StoreUnavailable('The claim on the content is too old');
      }
      const result = await work(confirm).catch(async (error: unknown) => {
        // An append whose answer was lost may yet arrive, so that claim is left to run out.
        if (!(error instanceof StoreUnavailable)) await endOrLeave(claim);
        throw error;
      });
      await endOrLeave(claim);
      return result;
    },

    async sweep(stopping): Promise<void> {
      const { rows } = await sql<Claim>`
        select id, contract_id as "contractId", sha256 from document_claims where expires_at <= ${clock()}`.execute(
        db,
      );
      const failures: unknown[] = [];
      for (const claim of rows)
        if (!stopping.aborted) await end(claim).catch((error) => failures.push(error));
      if (failures.length > 0) throw failures[0];
    },
  };
}
