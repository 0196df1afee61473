import { setTimeout as sleep } from 'node:timers/promises';
import { newContract, type User } from './user.ts';

/** Short, so that no pause of the server falls between two requests. */
const PAUSE_MS = 5;

export interface Wait {
  kind: 'read' | 'write';
  /** From the start of the watch. */
  sentAtMs: number;
  ms: number;
}

/** Reads and edits a contract in turn for as long as `work` runs, and times each request. */
export async function watch<Result>(
  user: User,
  work: () => Promise<Result>,
): Promise<{ result: Result; ms: number; waits: Wait[] }> {
  const contract_id = await newContract(user);
  const waits: Wait[] = [];
  const began = performance.now();
  let ms = 0;

  async function time(kind: Wait['kind'], send: () => Promise<unknown>): Promise<void> {
    const sent = performance.now();
    await send();
    waits.push({ kind, sentAtMs: sent - began, ms: performance.now() - sent });
    await sleep(PAUSE_MS);
  }

  async function goOn(): Promise<void> {
    for (let sale_price = 400_000; ms === 0; sale_price++) {
      await time('read', () => user.call('GET', `/contract?contract_id=${contract_id}`));
      await time('write', () => user.call('PATCH', '/contract', { contract_id, sale_price }));
    }
  }

  const working = work().finally(() => {
    ms = performance.now() - began;
  });
  const [result] = await Promise.all([working, goOn()]);
  return { result, ms, waits };
}
