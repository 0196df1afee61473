import type { Clock } from '#event-store/clock.ts';
import type { EventStore } from '#event-store/event-store.ts';
import type { Accounts, Activities, Contracts } from '#event-store/repositories.ts';
import type { Database } from '#projections/database.ts';
import type { ViewProgress } from '#projections/runner/view-progress.ts';

export interface ReminderParts {
  db: Database;
  store: EventStore;
  contracts: Contracts;
  accounts: Accounts;
  activities: Activities;
  views: ViewProgress;
  clock: Clock;
  publicUrl: string;
}
