import { createHash } from 'node:crypto';
import type { Generated, Kysely } from 'kysely';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';
import { withTransactionLock } from '#projections/locks.ts';

export const identityMigrations: Migration[] = [
  {
    name: 'identity-001-tables',
    sql: `
      create table identity_users (
        id uuid primary key,
        email text not null unique,
        password_hash text not null,
        name text,
        phone text
      );
      create table identity_sign_ups (
        id uuid primary key,
        email text not null,
        password_hash text not null,
        name text,
        phone text,
        network text not null,
        rank integer not null,
        created_at timestamptz not null,
        unique (email, rank)
      );
      create table identity_codes (
        email text not null,
        purpose text not null,
        code_hash text not null,
        expires_at timestamptz not null,
        primary key (email, purpose)
      );
      create table identity_sessions (
        id uuid primary key,
        user_id uuid not null,
        refresh_token_hash text not null unique,
        started_at timestamptz not null
      );
      create index on identity_sessions (user_id);
      create table identity_keys (
        id text primary key,
        private_key text not null,
        revocations integer not null default 0
      );
      create unique index identity_keys_only_one on identity_keys ((true));`,
  },
];

/** Someone who has proved that the address is theirs. */
export interface UserRow {
  id: string;
  email: string;
  password_hash: string;
  name: string | null;
  phone: string | null;
}

/** An unconfirmed registration. An address can have several; the newest has the highest rank. */
export interface SignUpRow extends UserRow {
  network: string;
  rank: number;
  created_at: Date;
}

export type CodePurpose = 'confirm' | 'reset';

export interface CodeRow {
  email: string;
  /** `confirmed` marks a confirmation code that has been used. */
  purpose: CodePurpose | 'confirmed';
  code_hash: string;
  expires_at: Date;
}

type IdentityTables = {
  identity_users: UserRow;
  identity_sign_ups: SignUpRow;
  identity_codes: CodeRow;
  identity_sessions: { id: string; user_id: string; refresh_token_hash: string; started_at: Date };
  /** `revocations` is incremented whenever sessions are revoked, which invalidates each process's cache. */
  identity_keys: { id: string; private_key: string; revocations: Generated<number> };
};

export const tables = (db: Database): Kysely<IdentityTables> => db.withTables<IdentityTables>();

/** Codes and refresh tokens are stored only as this hash. */
export const hashSecret = (secret: string): string => createHash('sha256').update(secret).digest('base64url');

/** Runs a transaction with an exclusive lock on one address's user, sign-ups, codes and sessions. */
export function withAddressLock<T>(
  db: Database,
  email: string,
  work: (tx: Database) => Promise<T>,
): Promise<T> {
  return withTransactionLock(db, ['identity', email], work);
}
