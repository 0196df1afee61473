import type { Instant } from '#domain/calendar/dates.ts';
import type { Database } from '#projections/database.ts';
import { PublicError } from '../errors.ts';
import { tables } from './table.ts';

export interface Maker {
  email: string;
  /** When their token was issued. */
  asOf: Instant;
}

/**
 * Call this before giving a program lasting access. A thief's request may have begun before they were shut out, and
 * a Cognito token outlives its session. It locks the row, as `secureAccount` does, so the two cannot pass each other.
 */
export async function refuseShutOut(tx: Database, { email, asOf }: Maker): Promise<void> {
  const { secured_at } = await tables(tx)
    .insertInto('secured_accounts')
    .values({ email, secured_at: new Date(0) })
    .onConflict((conflict) => conflict.column('email').doUpdateSet({ email }))
    .returning('secured_at')
    .executeTakeFirstOrThrow();
  if (new Date(asOf) < secured_at) throw new PublicError(401, 'Please log in again.');
}
