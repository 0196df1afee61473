/** Runs the tasks of one key one after another, and those of different keys side by side. */
export function keyedMutex(): <Result>(key: string, task: () => Promise<Result>) => Promise<Result> {
  const lastOf = new Map<string, Promise<unknown>>();
  return async (key, task) => {
    const result = lastOf.get(key)?.then(task, task) ?? task();
    lastOf.set(key, result);
    try {
      return await result;
    } finally {
      if (lastOf.get(key) === result) lastOf.delete(key);
    }
  };
}
