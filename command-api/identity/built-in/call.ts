import type { Instant } from '#domain/calendar/dates.ts';
import type { Database } from '#projections/database.ts';
import type { SigningKey } from './tokens.ts';

/** What an operation knows of the server, and of the request that it answers. */
export interface Call {
  db: Database;
  key: SigningKey;
  requestsPerMinute: number;
  now: Instant;
  /** Where the request came from, as `networkOf` gives it. */
  network: string;
}
