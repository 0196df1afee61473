import type { Job } from '#projections/runner/job.ts';
import { rebuildViews } from '#projections/runner/rebuild.ts';
import {
  type RecoveryDependencies,
  recoverStream,
  repairedStreams,
} from '#projections/runner/set-aside/recover.ts';
import { listSetAside, logSetAside } from '#projections/runner/set-aside/set-aside.ts';
import { checkEnds } from '#projections/runner/stream-ends/check-ends.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { queueSetAsideMail } from './set-aside-letter.ts';

/** Notifies people of set-aside streams, and recovers those that are readable again. */
export function setAsideJob(deps: WorkerDependencies & { recovery: RecoveryDependencies }): Job {
  const { recovery } = deps;
  const { db, store, views, logger } = recovery;
  const told = new Set<string>();
  // A stream that looks repaired but fails in a rebuild must not trigger endless rebuilds.
  const failedRebuild = new Set<string>();
  let checkedEnds = false;

  async function recoverRepaired(): Promise<void> {
    const repaired = async (): Promise<string[]> =>
      (await repairedStreams(recovery))
        .map(({ stream }) => stream)
        .filter((stream) => !failedRebuild.has(stream));
    let streams = await repaired();
    if (streams.length === 0) return;
    const leftOut = new Set<string>();
    await rebuildViews({
      db,
      store,
      // Another worker may have recovered them while this one waited for the rebuild lock.
      async chooseViews(): Promise<RecoveryDependencies['views']> {
        streams = await repaired();
        return streams.length > 0 ? views : [];
      },
      onSetAside: (stream) => leftOut.add(stream),
    });
    for (const stream of streams) {
      if (leftOut.has(stream)) failedRebuild.add(stream);
      else await recoverStream(recovery, stream);
    }
  }

  async function tell(): Promise<void> {
    for (const aside of await listSetAside(db)) {
      const key = `${aside.stream} ${aside.since.toISOString()}`;
      if (told.has(key)) continue;
      logSetAside(logger)(aside.stream, aside.reason);
      await queueSetAsideMail(deps, aside);
      told.add(key);
    }
  }

  async function look(): Promise<void> {
    // Once per start, to detect changes made while no server ran, even in streams that nobody loads.
    if (!checkedEnds) await checkEnds({ db, store });
    checkedEnds = true;
    await recoverRepaired();
  }

  return { name: 'set-aside', everyMs: 15_000, run: () => look().finally(tell) };
}
