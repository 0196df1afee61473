import { type Generated, sql } from 'kysely';
import type { Database } from '#projections/database.ts';

/** An address that has had a digest or chosen a setting. It needs no account. */
export interface Recipient {
  email: string;
  /** Identifies the address in a digest's links. It can stop mail or give up access, and read nothing. */
  token: string;
  enabled: boolean;
  time_zone: string | null;
}

type RecipientSettings = Pick<Recipient, 'enabled' | 'time_zone'>;

type Tables = {
  reminder_recipients: {
    [Column in keyof Recipient]: Column extends 'email' ? string : Generated<Recipient[Column]>;
  };
};

export function findRecipients(db: Database, emails: readonly string[]): Promise<Recipient[]> {
  return db
    .withTables<Tables>()
    .selectFrom('reminder_recipients')
    .selectAll()
    .where(sql<boolean>`email = any(${emails})`)
    .execute();
}

export function recipientWithToken(db: Database, token: string): Promise<Recipient | undefined> {
  return db
    .withTables<Tables>()
    .selectFrom('reminder_recipients')
    .selectAll()
    .where('token', '=', token)
    .executeTakeFirst();
}

export async function addRecipients(db: Database, emails: readonly string[]): Promise<void> {
  await sql`
    insert into reminder_recipients (email) select unnest(${emails}::text[]) on conflict (email) do nothing
  `.execute(db);
}

/** An address's settings, which get their defaults and their token at the first call. */
export async function recipientOf(db: Database, email: string): Promise<Recipient | undefined> {
  await addRecipients(db, [email]);
  return (await findRecipients(db, [email]))[0];
}

export async function changeSettings(
  db: Database,
  email: string,
  changes: Partial<RecipientSettings>,
): Promise<void> {
  await db
    .withTables<Tables>()
    .insertInto('reminder_recipients')
    .values({ email, ...changes })
    .onConflict((conflict) => conflict.column('email').doUpdateSet({ email, ...changes }))
    .execute();
}
