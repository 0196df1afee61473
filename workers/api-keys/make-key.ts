import type { ApiKey } from '#domain/api-key.ts';
import { MAX_KEYS } from '#domain/api-keys/input.ts';
import { refuse } from '#domain/decision.ts';
import { withTransactionLock } from '#projections/locks.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { RequestRefused } from '../errors.ts';
import { hashSecret } from '../identity/tables.ts';
import { consume, DAY_MS } from '../limits/limits.ts';
import { findById, liveKeys } from './find-keys.ts';
import { recordKeyEvent } from './record.ts';
import { newSecret } from './secret.ts';
import { type Maker, refuseShutOut } from './shut-out.ts';
import { tables } from './table.ts';

/** Each key costs mail, and events that stay for ever. */
export const KEYS_A_DAY = 50;

const FULL = refuse('invalid', `There can be up to ${MAX_KEYS} keys. Revoke one first`);
const SHOWN_ONCE = refuse(
  'conflict',
  'This key was already made, and cannot be shown again. If you did not get it, revoke it and make another',
);

/** Returns the secret, which is stored nowhere. It is given out only once the log holds the key's making. */
export async function makeKey(
  deps: Pick<WorkerDependencies, 'db' | 'accounts' | 'brokerages' | 'clock'>,
  { email, asOf }: Maker,
  { id, name, scope, brokerageId }: ApiKey,
): Promise<string> {
  const [secret, now] = [newSecret(), deps.clock()];
  const key = { id, name, scope, maker: email, brokerage_id: brokerageId };
  await withTransactionLock(deps.db, ['api-keys', brokerageId ?? email], async (tx) => {
    await refuseShutOut(tx, { email, asOf });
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
