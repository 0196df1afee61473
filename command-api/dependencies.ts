import type { Clock } from '#event-store/clock.ts';
import type { EventStore } from '#event-store/event-store.ts';
import type {
  Accounts,
  Activities,
  Brokerages,
  Contracts,
  Registers,
  SavedPlans,
} from '#event-store/repositories.ts';
import type { Database } from '#projections/database.ts';
import type { ViewProgress } from '#projections/runner/view-progress.ts';
import type { DocumentStore } from '#workers/documents/store.ts';

/** What most routes work with. */
export interface Services {
  db: Database;
  store: EventStore;
  contracts: Contracts;
  activities: Activities;
  accounts: Accounts;
  plans: SavedPlans;
  brokerages: Brokerages;
  registers: Registers;
  documents: DocumentStore;
  views: ViewProgress;
  clock: Clock;
}
