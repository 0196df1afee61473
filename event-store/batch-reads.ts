import DataLoader from 'dataloader';

const MAX_BATCH = 200;

/**
 * Answers the small reads of one turn of the event loop with one query. That query starts after each of them was
 * asked, and nothing is cached, so an answer is as fresh as that of a query of its own.
 */
export function batchReads<Key, Value>(
  readMany: (keys: readonly Key[]) => Promise<Value[]>,
): (key: Key) => Promise<Value> {
  const loader = new DataLoader(readMany, {
    cache: false,
    maxBatchSize: MAX_BATCH,
    batchScheduleFn: (start) => void setImmediate(start),
  });
  return (key) => loader.load(key);
}
