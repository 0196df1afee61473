import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../../database.ts';
import { viewsAway } from '../checkpoint.ts';
import type { Job } from '../job.ts';
import { isViewAway } from './away.ts';

const LOOK_EVERY_MS = 500;

/** A job that meets a view that is away has not failed. It runs again as soon as the views are back. */
export function waitingForViews(job: Job, db: Database): Job {
  return {
    ...job,
    run: (stopping) =>
      job.run(stopping).catch(async (error: unknown) => {
        if (!isViewAway(error)) throw error;
        while (!stopping.aborted && (await viewsAway(db)).length > 0) await sleep(LOOK_EVERY_MS);
        if (!stopping.aborted) await job.run(stopping);
      }),
  };
}
