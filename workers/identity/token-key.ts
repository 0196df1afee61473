import { generateKeyPair, randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import type { Database } from '#projections/database.ts';
import { tables } from './tables.ts';

/** Loads the key, creating it at the first start. If processes race to create it, the first insert wins. */
export async function loadTokenKey(db: Database): Promise<{ id: string; private_key: string }> {
  const stored = await tables(db).selectFrom('identity_keys').selectAll().executeTakeFirst();
  if (!stored) {
    const { privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength: 2048 });
    await tables(db)
      .insertInto('identity_keys')
      .values({
        id: randomUUID(),
        private_key: privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
      })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return loadTokenKey(db);
  }
  return stored;
}
