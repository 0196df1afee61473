import { randomUUID } from 'node:crypto';
import type { Database } from '#projections/database.ts';
import { hashPassword } from './passwords.ts';
import { holdingAddress, tables, type UserRow } from './tables.ts';

export function findUser(db: Database, email: string): Promise<UserRow | undefined> {
  return tables(db).selectFrom('identity_users').selectAll().where('email', '=', email).executeTakeFirst();
}

/** Gives the address to a user, unless it has one, and drops every other claim to it. */
export async function admitUser(
  tx: Database,
  { id, email, password_hash, name, phone }: UserRow,
): Promise<void> {
  await tables(tx)
    .insertInto('identity_users')
    .values({ id, email, password_hash, name, phone })
    .onConflict((conflict) => conflict.column('email').doNothing())
    .execute();
  await tables(tx).deleteFrom('identity_sign_ups').where('email', '=', email).execute();
  await tables(tx).deleteFrom('identity_codes').where('email', '=', email).execute();
}

/** Adds a user who needs no code, for the demo and for tests. An existing user is left as they are. */
export async function createConfirmedUser(
  db: Database,
  user: { email: string; password: string; name?: string | null; phone?: string | null },
): Promise<void> {
  const row = {
    id: randomUUID(),
    email: user.email.toLowerCase(),
    password_hash: await hashPassword(user.password),
    name: user.name ?? null,
    phone: user.phone ?? null,
  };
  await holdingAddress(db, row.email, (tx) => admitUser(tx, row));
}
