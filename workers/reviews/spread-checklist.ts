import pLimit from 'p-limit';
import { applyChecklist } from '#domain/brokerages/supervise.ts';
import { accept } from '#domain/decision.ts';
import { brokerageOf } from '#event-store/repositories.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { filesBehindChecklist } from '#projections/reviews/checklist-views.ts';
import type { Job } from '#projections/runner/job.ts';
import type { WorkerDependencies } from '../dependencies.ts';

const FILES_IN_A_ROUND = 500;
const FILES_AT_ONCE = 8;

/** Gives open files their brokerage's latest checklist. The request that changes it runs one round, and a job the rest. */
export async function spreadChecklist(
  { db, contracts, brokerages }: WorkerDependencies,
  brokerageId?: string,
): Promise<void> {
  const ids = await filesBehindChecklist(db, FILES_IN_A_ROUND, brokerageId);
  await pLimit(FILES_AT_ONCE).map(ids, (id) =>
    unlessUnreadable(
      contracts.execute(id, {
        actor: { kind: 'system' },
        decide: async (contract) =>
          contract ? accept(...applyChecklist(contract, await brokerageOf(brokerages, contract))) : accept(),
      }),
    ),
  );
}

export function checklistJob(deps: WorkerDependencies): Job {
  return { name: 'checklists', everyMs: 5000, run: () => spreadChecklist(deps) };
}
