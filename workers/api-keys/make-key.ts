import type { ApiKey } from '#domain/api-key.ts';
import { MAX_KEYS } from '#domain/api-keys/input.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import { refuse } from '#domain/decision.ts';
import type { Database } from '#projections/database.ts';
import { withTransactionLock } from '#projections/locks.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { PublicError, RequestRefused } from '../errors.ts';
import { hashSecret } from '../identity/tables.ts';
import { consume, DAY_MS } from '../limits/limits.ts';
import { findById, liveKeys } from './find-keys.ts';
import { recordKeyEvent } from './record.ts';
import { newSecret } from './secret.ts';
import { tables } from './table.ts';

/** Each key costs mail, and events that stay for ever. */
export const KEYS_A_DAY = 50;

const FULL = refuse('invalid', `There can be up to ${MAX_KEYS} keys. Revoke one first`);
const SHOWN_ONCE = refuse(
  'conflict',
  'This key was already made, and cannot be shown again. If you did not get it, revoke it and make another',
);

interface Maker {
  email: string;
  /** When their token was issued. */
  asOf: Instant;
}

/** Locks the row, as `secureAccount` does, so that the two cannot pass each other. */
async function securedAt(tx: Database, email: string): Promise<Date> {
  const { secured_at } = await tables(tx)
    .insertInto('secured_accounts')
    .values({ email, secured_at: new Date(0) })
    .onConflict((conflict) => conflict.column('email').doUpdateSet({ email }))
    .returning('secured_at')
    .executeTakeFirstOrThrow();
  return secured_at;
}

/** Returns the secret, which is stored nowhere. It is given out only once the log holds the key's making. */
export async function makeKey(
  deps: Pick<WorkerDependencies, 'db' | 'accounts' | 'brokerages' | 'clock'>,
  { email, asOf }: Maker,
  { id, name, scope, brokerageId }: ApiKey,
): Promise<string> {
  const [secret, now] = [newSecret(), deps.clock()];
  const key = { id, name, scope, maker: email, brokerage_id: brokerageId };
  await withTransactionLock(deps.db, ['api-keys', brokerageId ?? email], async (tx) => {
    // A thief's request may have begun before they were shut out, and a Cognito token outlives its session.
    if (new Date(asOf) < (await securedAt(tx, email))) throw new PublicError(401, 'Please log in again.');
    if (await findById(tx, id)) throw new RequestRefused(SHOWN_ONCE);
    if ((await liveKeys(tx, key)).length >= MAX_KEYS) throw new RequestRefused(FULL);
    await consume(tx, [{ key: ['api-keys', email], max: KEYS_A_DAY, windowMs: DAY_MS }], now);
    await tables(tx)
      .insertInto('api_keys')
      .values({
        ...key,
        secret_hash: hashSecret(secret),
        last_four: secret.slice(-4),
        made_at: new Date(now),
      })
      .execute();
  });
  try {
    const made = { type: 'ApiKeyMade', data: { keyId: id, name, scope } } as const;
    await recordKeyEvent(deps, key, made, { kind: 'user', email });
  } catch (error) {
    await tables(deps.db).deleteFrom('api_keys').where('id', '=', id).execute();
    throw error;
  }
  return secret;
}
