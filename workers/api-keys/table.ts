import type { Generated, Kysely, Selectable } from 'kysely';
import type { KeyEnding, KeyScope } from '#domain/api-key.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';

export const apiKeyMigrations: Migration[] = [
  {
    name: 'api-keys-001-tables',
    sql: `
      create table api_keys (
        id uuid primary key,
        secret_hash text unique,
        last_four text not null,
        name text not null,
        scope text not null,
        maker text not null,
        brokerage_id uuid,
        made_at timestamptz not null,
        last_used_at timestamptz,
        ending text,
        ended_by text,
        owes_event boolean not null default false,
        check ((secret_hash is null) = (ending is not null))
      );
      create index on api_keys (maker);
      create index on api_keys (brokerage_id);
      create index on api_keys (id) where owes_event;
      create table secured_accounts (email text primary key, secured_at timestamptz not null);`,
  },
];

interface KeysTable {
  id: string;
  /** Erased when the key ends, so that nothing can bring it back. */
  secret_hash: string | null;
  last_four: string;
  name: string;
  scope: KeyScope;
  maker: string;
  brokerage_id: string | null;
  made_at: Date;
  last_used_at: Date | null;
  ending: KeyEnding | null;
  /** Null where no signed-in user ended it. */
  ended_by: string | null;
  /** It has ended, and the log may not say so yet. */
  owes_event: Generated<boolean>;
}

export type KeyRow = Selectable<KeysTable>;

export type KeyTables = {
  api_keys: KeysTable;
  /** When each user last shut others out. A token from before then makes no key. */
  secured_accounts: { email: string; secured_at: Date };
};

export const tables = (db: Database): Kysely<KeyTables> => db.withTables<KeyTables>();
