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
  {
    name: 'identity-002-second-factor',
    sql: `
      create table identity_factors (
        user_id uuid primary key,
        secret text,
        pending_secret text,
        enabled boolean not null,
        last_step integer not null
      );
      create table identity_recovery_codes (
        user_id uuid not null,
        code_hash text not null,
        primary key (user_id, code_hash)
      );
      create table identity_challenges (
        token_hash text primary key,
        user_id uuid not null,
        expires_at timestamptz not null
      );
      create table identity_known_devices (
        user_id uuid not null,
        mark text not null,
        seen_at timestamptz not null,
        primary key (user_id, mark)
      );
      alter table identity_sessions
        add device_name text, add device_mark text, add network text, add active_at timestamptz;
      alter table identity_users add has_signed_in boolean not null default false;
      update identity_users set has_signed_in = true;`,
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

export interface FactorRow {
  user_id: string;
  /** The key of the app that the user has verified. */
  secret: string | null;
  /** The key of a set-up that is not finished. */
  pending_secret: string | null;
  enabled: boolean;
  /** The 30-second step of the last code accepted. Only a later code works. */
  last_step: number;
}

/** A session from release 0.1.0 has no device. */
export interface SessionRow {
  id: string;
  user_id: string;
  refresh_token_hash: string;
  started_at: Date;
  device_name: string | null;
  device_mark: string | null;
  network: string | null;
  /** When its tokens were last refreshed. */
  active_at: Date | null;
}

type IdentityTables = {
  identity_users: UserRow & { has_signed_in: Generated<boolean> };
  identity_factors: FactorRow;
  identity_recovery_codes: { user_id: string; code_hash: string };
  identity_challenges: { token_hash: string; user_id: string; expires_at: Date };
  identity_known_devices: { user_id: string; mark: string; seen_at: Date };
  identity_sign_ups: SignUpRow;
  identity_codes: CodeRow;
  identity_sessions: SessionRow;
  /** `revocations` is incremented whenever sessions are revoked, which invalidates each process's cache. */
  identity_keys: { id: string; private_key: string; revocations: Generated<number> };
};

export const tables = (db: Database): Kysely<IdentityTables> => db.withTables<IdentityTables>();

/** Codes and refresh tokens are stored only as this hash. */
export const hashSecret = (secret: string): string => createHash('sha256').update(secret).digest('base64url');

/** Runs a transaction with an exclusive lock on one address's user, sign-ups, codes, factor and sessions. */
export function withAddressLock<T>(
  db: Database,
  email: string,
  work: (tx: Database) => Promise<T>,
): Promise<T> {
  return withTransactionLock(db, ['identity', email], work);
}
