import { tryWithLock } from '../../locks.ts';
import { viewsAway } from '../checkpoint.ts';
import type { Job } from '../job.ts';
import type { OnProgress } from '../progress.ts';
import { rebuildViews } from '../rebuild.ts';
import type { RecoveryDependencies } from '../set-aside/recover.ts';
import { logSetAside } from '../set-aside/set-aside.ts';
import { outdated } from './outdated.ts';
import { runPostponed } from './postponed-reactions.ts';

/** The process serves requests meanwhile, and they wait while it folds a page. */
const PAGE_SIZE = 200;

/** Rebuilds the views that `prepareViews` left outdated. If its worker dies, another begins again. */
export function upgradeJob(deps: RecoveryDependencies, onProgress: OnProgress): Job {
  const { db, store, views, logger } = deps;

  async function rebuild(signal: AbortSignal): Promise<void> {
    const rebuilt = await rebuildViews({
      db,
      store,
      chooseViews: (locked) => outdated(locked, views),
      pageSize: PAGE_SIZE,
      signal,
      onProgress,
      onSetAside: logSetAside(logger),
    });
    if (rebuilt.length > 0) logger.info({ views: rebuilt }, 'the views are rebuilt');
  }

  return {
    name: 'upgrade-views',
    everyMs: 2000,
    async run(stopping): Promise<void> {
      if ((await outdated(db, views)).length > 0) {
        // The other workers do not queue for the rebuild's own lock, where they could not be stopped.
        await tryWithLock(db, 'upgrade-views', () => rebuild(stopping)).catch((error: unknown) => {
          if (!stopping.aborted) throw error;
        });
      }
      if ((await viewsAway(db)).length === 0) await runPostponed(deps, stopping);
    },
  };
}
