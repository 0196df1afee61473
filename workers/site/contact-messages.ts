import type { Generated, Kysely } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import type { MailRoute } from '#domain/mail-route.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';
import type { Job } from '#projections/runner/job.ts';
import { HOUR_MS } from '../limits/limits.ts';
import { queueMails } from '../outbox/outbox.ts';

export const CONTACT_MAIL = 'contact';

export const contactMigrations: Migration[] = [
  {
    name: 'contact-001-messages',
    sql: `
      create table contact_messages (
        id text primary key,
        puzzle text not null unique,
        name text not null,
        email text not null,
        message text not null,
        received_at timestamptz not null,
        forwarded_to text
      )
    `,
  },
];

interface StoredMessage {
  id: string;
  /** The captcha that was solved. The column is unique, so no process accepts the same solution twice. */
  puzzle: string;
  name: string;
  email: string;
  message: string;
  received_at: Instant;
}

type Tables = { contact_messages: StoredMessage & { forwarded_to: Generated<string | null> } };

const tables = (db: Database): Kysely<Tables> => db.withTables<Tables>();

/** Returns false, and stores nothing, if the id or the puzzle was used before. */
export async function storeMessage(db: Database, message: StoredMessage): Promise<boolean> {
  const { numInsertedOrUpdatedRows } = await tables(db)
    .insertInto('contact_messages')
    .values(message)
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  return numInsertedOrUpdatedRows === 1n;
}

export async function isStored(db: Database, id: string): Promise<boolean> {
  const row = await tables(db)
    .selectFrom('contact_messages')
    .select('id')
    .where('id', '=', id)
    .executeTakeFirst();
  return row !== undefined;
}

/** Queues every message that has not been forwarded yet. `db` may be the caller's transaction. */
export async function forwardMessages(db: Database, to: string): Promise<void> {
  if (!db.isTransaction) return db.transaction().execute((tx) => forwardMessages(tx, to));
  const waiting = await tables(db)
    .updateTable('contact_messages')
    .set({ forwarded_to: to })
    .where('forwarded_to', 'is', null)
    .returning(['id', 'name', 'email', 'message'])
    .execute();
  await queueMails(
    db,
    waiting.map(({ id, ...details }) => ({ key: `${CONTACT_MAIL}:${id}`, kind: CONTACT_MAIL, to, details })),
  );
}

interface SupportSettings {
  supportEmail: string | undefined;
  mailRoute: MailRoute;
}

/** The local mailbox takes any address. SMTP needs a real one: until it is set, messages stay stored. */
export function supportAddressOf({ supportEmail, mailRoute }: SupportSettings): string | undefined {
  return supportEmail ?? (mailRoute === 'smtp' ? undefined : 'support@localhost');
}

export function contactBacklogJob(deps: SupportSettings & { db: Database }): Job | undefined {
  const to = supportAddressOf(deps);
  return to
    ? { name: 'contact-backlog', everyMs: HOUR_MS, run: () => forwardMessages(deps.db, to) }
    : undefined;
}
