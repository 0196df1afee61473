import { FEATURES } from '#command-api/features.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import { eventLogMigrations } from '#event-store/postgres/migrations.ts';
import { runnerMigrations } from '#projections/runner/checkpoint.ts';
import type { View } from '#projections/runner/view.ts';
import { limitsMigrations } from '#workers/limits/limits.ts';
import { mailMigrations } from '#workers/outbox/migrations.ts';
import { restoreMigrations } from '../backup/unfinished-restore.ts';

/** All migrations, with the infrastructure's before the features'. */
export const MIGRATIONS: readonly Migration[] = [
  ...eventLogMigrations,
  ...runnerMigrations,
  ...restoreMigrations,
  ...limitsMigrations,
  ...mailMigrations,
  ...FEATURES.flatMap(({ migrations = [] }) => migrations),
];

export const VIEWS: readonly View[] = FEATURES.flatMap(({ views = [] }) => views);
