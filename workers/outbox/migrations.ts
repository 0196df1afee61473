import type { Migration } from '#event-store/postgres/migration.ts';

export const mailMigrations: Migration[] = [
  {
    name: 'mail-001-outbox',
    sql: `
      create table mail_outbox (
        key text collate "C" primary key,
        message_id uuid not null default gen_random_uuid(),
        kind text not null,
        recipient text not null,
        details jsonb,
        bulk boolean not null,
        queued_at timestamptz not null default clock_timestamp(),
        expires_at timestamptz,
        leased_until timestamptz,
        retry_at timestamptz,
        attempts integer not null default 0,
        attempted_at timestamptz,
        error text,
        server_failures integer not null default 0,
        about text[] not null default '{}',
        outcome text check (outcome in ('sent', 'failed', 'dropped')),
        finished boolean not null default false
      );
      create index mail_outbox_unfinished on mail_outbox (bulk, retry_at nulls first, queued_at)
        where not finished;
      create index mail_outbox_attempted on mail_outbox (attempted_at) where attempted_at is not null;
    `,
  },
  {
    name: 'mail-002-keys',
    sql: `
      create table mail_keys (digest bytea primary key);
      insert into mail_keys select sha256(convert_to(key, 'UTF8')) from mail_outbox;
    `,
  },
  { name: 'mail-003-via', sql: 'alter table mail_outbox add via text' },
];
