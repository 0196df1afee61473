import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import type { Migration } from '#event-store/postgres/migration.ts';
import { type Database, prepared } from '#projections/database.ts';

/** Tokens are stored unhashed, because the owner asks for the same URL again on each device. */
export const calendarMigrations: Migration[] = [
  {
    name: 'calendar-001-feeds',
    sql: 'create table calendar_feeds (email text primary key, token text not null unique)',
  },
];

/** Returns the user's feed token, creating it on first use. `replace` revokes the old token. */
export async function feedTokenOf(db: Database, email: string, { replace = false } = {}): Promise<string> {
  const fresh = randomBytes(24).toString('base64url');
  const { rows } = await sql<{ token: string }>`
    insert into calendar_feeds values (${email}, ${fresh})
    on conflict (email) do update set token = ${sql.ref(replace ? 'excluded.token' : 'calendar_feeds.token')}
    returning token`.execute(db);
  return rows[0]?.token ?? fresh;
}

export const isFeedToken = (text: string): boolean => /^[\w-]{32}$/.test(text);

/** Each owner gets a new URL the next time they ask for it. */
export async function endAllFeeds(tx: Database): Promise<void> {
  await sql`delete from calendar_feeds`.execute(tx);
}

export async function endFeedOf(tx: Database, email: string): Promise<void> {
  await sql`delete from calendar_feeds where email = ${email}`.execute(tx);
}

export async function ownerOfFeed(db: Database, token: string): Promise<string | undefined> {
  const owner = sql<{ email: string }>`select email from calendar_feeds where token = ${token}`;
  const { rows } = await prepared(owner).execute(db);
  return rows[0]?.email;
}
