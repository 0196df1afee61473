import type { Activity, ActivityEvent } from '#domain/activity/activity.ts';
import type { EventStore } from '#event-store/event-store.ts';
import type { Accounts, Contracts } from '#event-store/repositories.ts';
import type { Repository } from '#event-store/repository.ts';
import type { Clock } from '../clock.ts';
import type { Database } from '../database.ts';
import type { ViewProgress } from '../runner/view-progress.ts';

export type Activities = Repository<Activity, ActivityEvent>;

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
