import type { Instant } from '#domain/calendar/dates.ts';
import type { Database } from '#projections/database.ts';
import type { Device } from './device.ts';
import type { SigningKey } from './tokens.ts';

/** The dependencies and request details that every identity operation gets. */
export interface Call {
  db: Database;
  key: SigningKey;
  /** Ends whatever else a thief may have made, such as API keys, as the user ends every other session. */
  secureAccount(tx: Database, email: string, how?: { everywhere: boolean }): Promise<unknown>;
  /** The name of a brokerage that requires a second factor of this user. */
  factorRequiredBy(email: string): Promise<string | undefined>;
  requestsPerMinute: number;
  now: Instant;
  /** The caller's network, from `networkOf`. */
  network: string;
  device: Device;
}
