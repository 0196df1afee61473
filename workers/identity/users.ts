import { randomUUID } from 'node:crypto';
import type { Database } from '#projections/database.ts';
import { hashPassword } from './passwords.ts';
import type { SignUpRow } from './tables.ts';
import { tables, type UserRow, withAddressLock } from './tables.ts';

export function findUser(db: Database, email: string): Promise<UserRow | undefined> {
  return tables(db).selectFrom('identity_users').selectAll().where('email', '=', email).executeTakeFirst();
}

/** Creates the user unless the address already has one, and deletes the address's sign-ups and codes. */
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
  await withAddressLock(db, row.email, (tx) => admitUser(tx, row));
}

/** Newest first. */
export function signUpsOf(db: Database, email: string): Promise<SignUpRow[]> {
  return tables(db)
    .selectFrom('identity_sign_ups')
    .selectAll()
    .where('email', '=', email)
    .orderBy('rank', 'desc')
    .execute();
}

export async function addSignUp(tx: Database, signUp: Omit<SignUpRow, 'rank'>): Promise<void> {
  const [newest] = await signUpsOf(tx, signUp.email);
  await tables(tx)
    .insertInto('identity_sign_ups')
    .values({ ...signUp, rank: (newest?.rank ?? 0) + 1 })
    .execute();
}

export async function updateUser(
  db: Database,
  id: string,
  { name, phone }: { name?: string | null | undefined; phone?: string | null | undefined },
): Promise<void> {
  await tables(db).updateTable('identity_users').set({ name, phone }).where('id', '=', id).execute();
}

export async function setPassword(tx: Database, email: string, password_hash: string): Promise<void> {
  await tables(tx).updateTable('identity_users').set({ password_hash }).where('email', '=', email).execute();
  await tables(tx).deleteFrom('identity_codes').where('email', '=', email).execute();
}
