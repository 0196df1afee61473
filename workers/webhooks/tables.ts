import type { Migration } from '#event-store/postgres/migration.ts';

/** An address can hold a token, and signing needs the secret itself, so both are in an erasable table. */
export const webhookMigrations: Migration[] = [
  {
    name: 'webhooks-001-tables',
    sql: `
      create table webhooks (
        id uuid primary key,
        email text collate "C" not null,
        brokerage_id uuid,
        url text not null,
        secret text not null,
        types text[],
        created_at timestamptz not null,
        after_position text collate "C" not null,
        paused text,
        failing_since timestamptz,
        lease uuid,
        leased_until timestamptz
      );
      create index on webhooks (email);
      create index on webhooks (brokerage_id);
      create table webhook_deliveries (
        id bigint generated always as identity primary key,
        webhook_id uuid not null references webhooks on delete cascade,
        event_id uuid not null,
        contract_id uuid,
        type text not null,
        queued_at timestamptz not null,
        state text not null default 'waiting',
        due_at timestamptz,
        first_tried_at timestamptz,
        tried_at timestamptz,
        attempts integer not null default 0,
        status integer,
        error text,
        unique (webhook_id, event_id)
      );
      create index on webhook_deliveries (webhook_id, id);
      create index on webhook_deliveries (webhook_id, due_at, id) where state = 'waiting';
      create table removed_webhooks (id uuid primary key);
      create table webhook_checkpoint (position text collate "C" not null);
      insert into webhook_checkpoint values ('');
    `,
  },
];
