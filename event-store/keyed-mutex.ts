/** Runs the tasks of one key one after another, and those of different keys side by side. */
export function takeTurns(): <Result>(key: string, task: () => Promise<Result>) => Promise<Result> {
  const lastOf = new Map<string, Promise<unknown>>();
  return async (key, task) => {
    const turn = lastOf.get(key)?.then(task, task) ?? task();
    lastOf.set(key, turn);
    try {
      return await turn;
    } finally {
      if (lastOf.get(key) === turn) lastOf.delete(key);
    }
  };
}
