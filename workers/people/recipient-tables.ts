import type { Migration } from '#event-store/postgres/migration.ts';

export const reminderMigrations: Migration[] = [
  {
    name: 'reminders-001-recipients',
    sql: `
      create table reminder_recipients (
        email text collate "C" primary key,
        token uuid not null unique default gen_random_uuid(),
        enabled boolean not null default true,
        time_zone text
      );
      create table mailed_addresses (
        account_email text collate "C" not null,
        email text collate "C" not null,
        admitted_on date, -- null while it is held back
        primary key (account_email, email)
      );
      create index mailed_addresses_by_day on mailed_addresses (account_email, admitted_on);
    `,
  },
];
