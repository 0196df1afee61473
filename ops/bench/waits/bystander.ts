import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { newContract, type User } from './user.ts';

/** From dist/bench, where this file is built to. */
const PROGRAM = new URL('../../ops/bench/waits/bystander-thread.js', import.meta.url);

export interface Wait {
  kind: 'read' | 'write';
  /** From the start of the watch. */
  sentAtMs: number;
  ms: number;
}

type Watched<Result> = Promise<{ result: Result; ms: number; waits: Wait[] }>;

interface Bystander {
  /** Times the user's requests for as long as `work` runs. */
  watch<Result>(work: () => Promise<Result>): Watched<Result>;
  leave(): Promise<unknown>;
}

/** Another user, who goes on with ordinary work. */
export function standBy(url: string, user: User): Bystander {
  const thread = new Worker(PROGRAM, { workerData: { url, token: user.token } });
  return {
    async watch<Result>(work: () => Promise<Result>): Watched<Result> {
      thread.postMessage(await newContract(user));
      const began = performance.now();
      let ms = 0;
      const working = work().finally(() => {
        ms = performance.now() - began;
        thread.postMessage(null);
      });
      const [result, [waits]] = await Promise.all([working, once(thread, 'message')]);
      return { result, ms, waits };
    },
    leave: () => thread.terminate(),
  };
}
