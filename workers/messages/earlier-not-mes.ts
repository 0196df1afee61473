import { accept } from '#domain/decision.ts';
import { shutOut } from '#domain/people/disown.ts';
import { listNotMes } from '#projections/messages/stops-view.ts';
import type { Job } from '#projections/runner/job.ts';
import type { WorkerDependencies } from '../dependencies.ts';

/** In 0.1.0, "This is not me" only stopped mail. This also removes access for those who chose it then. */
export async function shutOutEarlierNotMes({ db, contracts, logger }: WorkerDependencies): Promise<void> {
  for (const { contract_id: contractId, email } of await listNotMes(db)) {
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
