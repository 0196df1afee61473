// The program of a worker thread, built into dist/threads.
import { constants, getPriority, setPriority } from 'node:os';
import { HEAVY_WORK, type WorkName } from '#command-api/heavy-work.ts';
import { type Outcome, toOutcome } from './outcome.ts';

// Where cores are few, requests go first. Only on Linux is this the thread's priority, and not the process's.
// One that is lower already stays, since only root may raise it.
if (process.platform === 'linux')
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

export default function work({ name, input }: { name: WorkName; input: never }): Promise<Outcome<unknown>> {
  return toOutcome(async () => HEAVY_WORK[name](input));
}
