import type { EventStore } from '#event-store/event-store.ts';
import type { Accounts, Activities, Contracts } from '#event-store/repositories.ts';
import type { Clock } from '../clock.ts';
import type { Database } from '../database.ts';
import type { ViewProgress } from '../runner/view-progress.ts';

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
