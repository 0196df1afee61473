import { loadSigningKey } from '#command-api/identity/built-in/tokens.ts';
import { identityMigrations, tables } from '#workers/identity/tables.ts';
import { createTestDatabase } from './database.ts';

let key;

/** A new database that holds a key for signing tokens. Finding one takes longer than the rest of a first start. */
export async function createKeyedDatabase(migrations = identityMigrations) {
  const database = await createTestDatabase(migrations);
  if (key) await tables(database.db).insertInto('identity_keys').values(key).execute();
  else {
    await loadSigningKey(database.db);
    key = await tables(database.db)
      .selectFrom('identity_keys')
      .select(['id', 'private_key'])
      .executeTakeFirst();
  }
  return database;
}
