import type { Instant } from '#domain/calendar/dates.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import type { Mailer } from '../outbox/mailer.ts';
import type { DeliveryReport } from '../outbox/status.ts';
import { DIGEST } from './digest-letter.ts';
import { expireDigests, queueDigests } from './queue-digests.ts';

const VIEWS_WAIT_MS = 120_000;

export class ViewsBehind extends Error {
  constructor() {
    super('The views are behind the log, so no reminders were sent. Try again once they have caught up.');
  }
}

/**
 * Sends the digests that are due at an instant and not yet sent that local day, and reports once each has
 * been delivered or has failed. A projector must be running, here or in another process.
 */
export async function remind(deps: WorkerDependencies, mailer: Mailer, at: Instant): Promise<DeliveryReport> {
  if (!(await deps.views.reach(await deps.store.head(), VIEWS_WAIT_MS))) throw new ViewsBehind();
  await expireDigests(deps.db, at);
  return mailer.deliverDue(DIGEST, () => queueDigests(deps, { at }));
}
