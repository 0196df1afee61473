import { accept } from '#domain/decision.ts';
import { shutOut } from '#domain/people/disown.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { listEarlierStops, listNotMes } from '#projections/messages/stops-view.ts';
import type { Job } from '#projections/runner/job.ts';
import { unlessAway } from '#projections/runner/upgrade/away.ts';
import type { WorkerDependencies } from '../dependencies.ts';

/** The first start after an upgrade needs them too, and must not wait for the view. */
async function findNotMes({ db, activities }: WorkerDependencies): ReturnType<typeof listNotMes> {
  const listed = await unlessAway(listNotMes(db));
  if (listed) return listed;
  const found = [];
  for (const stop of await listEarlierStops(db)) {
    const activity = await unlessUnreadable(activities.load(stop.contract_id));
    if (activity?.recipients.get(stop.email)?.stop === 'not-me') found.push(stop);
  }
  return found;
}

/** In 0.1.0, "This is not me" only stopped mail. This also removes access for those who chose it then. */
export async function shutOutEarlierNotMes(deps: WorkerDependencies): Promise<void> {
  const { contracts, logger } = deps;
  for (const { contract_id: contractId, email } of await findNotMes(deps)) {
    await contracts
      .execute(contractId, {
        actor: { kind: 'system' },
        decide: (contract) =>
          contract && !contract.readmitted.includes(email) ? shutOut(contract, email) : accept(),
      })
      .catch((err: unknown) => logger.error({ err, contractId }, 'an address could not be shut out'));
  }
}

/** Catches the cases that had not been projected yet when the server started. */
export function earlierNotMesJob(deps: WorkerDependencies): Job {
  return { name: 'earlier-not-mes', everyMs: 10 * 60_000, run: () => shutOutEarlierNotMes(deps) };
}
