let double;

/** One for each test file, which ends with it. */
async function doubleUrl() {
  double ??= import('#event-store/eventstoredb/testing/double.ts').then(({ startDouble }) => startDouble());
  return (await double).url;
}

/**
 * The EVENTSTORE_URL that puts a test database's log in `store`: on EVENTSTORE_TEST_URL, else on the double.
 * The log is named for the database, so it starts empty, and products that share one share the other.
 */
export async function eventStoreUrlFor(databaseUrl, store = process.env.TEST_STORE || 'postgres') {
  if (store === 'postgres') return undefined;
  if (store !== 'eventstoredb') throw new Error(`The store must be postgres or eventstoredb, not ${store}.`);
  const { newLogUrl } = await import('#event-store/eventstoredb/testing/test-server.ts');
  const serverUrl = process.env.EVENTSTORE_TEST_URL || (await doubleUrl());
  return newLogUrl(serverUrl, new URL(databaseUrl).pathname.slice(1));
}
