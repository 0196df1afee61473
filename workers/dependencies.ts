import type { Logger } from 'pino';
import type { Clock } from '#event-store/clock.ts';
import type { EventStore, StoredEvent } from '#event-store/event-store.ts';
import type { Repositories } from '#event-store/repositories.ts';
import type { Database } from '#projections/database.ts';
import type { TeamAccess } from '#projections/identity/team-access.ts';
import type { ViewProgress } from '#projections/runner/view-progress.ts';
import type { DocumentStore } from './documents/store.ts';

/** What jobs, letters and reactions work with. ops/ opens the stores and chooses the adapters. */
export interface WorkerDependencies extends Repositories, TeamAccess {
  db: Database;
  store: EventStore;
  documents: DocumentStore;
  views: ViewProgress;
  clock: Clock;
  logger: Logger;
  /** The origin that people reach the server at. */
  publicUrl: string;
}

/** Runs once for each event of a type, in the projector's transaction. It should only queue work. */
export interface EventHandler {
  type: string;
  /** Set it if `react` queries a view of contracts. It then waits while an upgrade rebuilds views. */
  readsViews?: boolean;
  react(event: StoredEvent, tx: Database, deps: WorkerDependencies): Promise<void>;
}
