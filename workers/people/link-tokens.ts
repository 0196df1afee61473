import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';

/** Tokens are stored unhashed, because every digest repeats the link. The log decides their validity. */
export const clientLinkMigrations: Migration[] = [
  {
    name: 'client-links-001-tokens',
    sql: `
      create table client_link_tokens (
        link_id uuid primary key,
        contract_id uuid not null,
        page text not null unique,
        calendar text not null unique
      )`,
  },
  {
    name: 'client-links-002-checks',
    sql: `
      alter table client_link_tokens add ended_by_restore boolean not null default false;
      create index on client_link_tokens (contract_id);
      create table link_checks (
        id uuid primary key default gen_random_uuid(),
        stream text not null,
        leased_until timestamptz
      );
      insert into link_checks (stream) select distinct 'contract-' || contract_id from client_link_tokens`,
  },
];

/** The calendar URL goes to Google or Apple, so it has its own token, which opens no page or document. */
export interface LinkTokens {
  link_id: string;
  contract_id: string;
  page: string;
  calendar: string;
}

export type TokenUse = 'page' | 'calendar';

/** In hex, since mail and chat programs drop a dash from the end of a link. */
const newToken = (): string => randomBytes(20).toString('hex');

export const isLinkToken = (text: string): boolean => /^[0-9a-f]{40}$/.test(text);

/** Returns a link's tokens, creating them on first use. */
export async function tokensOf(db: Database, contractId: string, linkId: string): Promise<LinkTokens> {
  const fresh = { link_id: linkId, contract_id: contractId, page: newToken(), calendar: newToken() };
  const { rows } = await sql<LinkTokens>`
    insert into client_link_tokens (link_id, contract_id, page, calendar)
    values (${linkId}, ${contractId}, ${fresh.page}, ${fresh.calendar})
    on conflict (link_id) do update set link_id = excluded.link_id returning *`.execute(db);
  return rows[0] ?? fresh;
}

export async function findTokens(
  db: Database,
  use: TokenUse,
  token: string,
): Promise<LinkTokens | undefined> {
  if (!isLinkToken(token)) return undefined;
  const { rows } =
    await sql<LinkTokens>`select * from client_link_tokens where ${sql.ref(use)} = ${token}`.execute(db);
  return rows[0];
}

/** A backup does not know which links were ended after it was made, so none of its links is trusted. */
export async function endRestoredLinks(tx: Database): Promise<void> {
  await sql`
    update client_link_tokens set ended_by_restore = true;
    insert into link_checks (stream) select distinct 'contract-' || contract_id from client_link_tokens`.execute(
    tx,
  );
}

export async function linksEndedByRestore(db: Database, contractId: string): Promise<string[]> {
  const { rows } = await sql<{ link_id: string }>`
    select link_id from client_link_tokens where contract_id = ${contractId} and ended_by_restore`.execute(
    db,
  );
  return rows.map(({ link_id }) => link_id);
}
