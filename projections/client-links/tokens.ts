import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '../database.ts';

/** A token is kept as it is, since every digest carries it again. Whether it still works is for the log to say. */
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
];

/** A calendar's address is handed to Google or Apple, so it has a token that opens no page and no document. */
export interface LinkTokens {
  link_id: string;
  contract_id: string;
  page: string;
  calendar: string;
}

export type TokenUse = 'page' | 'calendar';

/** In hex, since mail and chat programs drop a dash from the end of a link. */
const newToken = (): string => randomBytes(20).toString('hex');

/** A link's tokens, made at the first asking. */
export async function tokensOf(db: Database, contractId: string, linkId: string): Promise<LinkTokens> {
  const fresh = { link_id: linkId, contract_id: contractId, page: newToken(), calendar: newToken() };
  const { rows } = await sql<LinkTokens>`
    insert into client_link_tokens values (${linkId}, ${contractId}, ${fresh.page}, ${fresh.calendar})
    on conflict (link_id) do update set link_id = excluded.link_id returning *`.execute(db);
  return rows[0] ?? fresh;
}

export async function findTokens(
  db: Database,
  use: TokenUse,
  token: string,
): Promise<LinkTokens | undefined> {
  if (!/^[0-9a-f]{40}$/.test(token)) return undefined;
  const { rows } =
    await sql<LinkTokens>`select * from client_link_tokens where ${sql.ref(use)} = ${token}`.execute(db);
  return rows[0];
}
