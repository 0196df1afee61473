// The program of a worker thread, built into dist/threads.
import { HEAVY_WORK, type WorkName } from '#command-api/heavy-work.ts';
import { type Outcome, toOutcome } from './outcome.ts';

export default function work({ name, input }: { name: WorkName; input: never }): Promise<Outcome<unknown>> {
  return toOutcome(async () => HEAVY_WORK[name](input));
}
