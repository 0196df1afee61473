import type { ContractRecord } from '../record.ts';

const WORK = ['status', 'completed_on', 'comments', 'internal_note'] as const;

/** The ids of steps whose status or notes have changed since `base`. Removing one would lose that work unseen. */
export function stepsWorkedOn(base: ContractRecord, latest: ContractRecord): string[] {
  return latest.steps
    .filter((step) => {
      const old = base.steps.find(({ step_id }) => step_id === step.step_id);
      return old && WORK.some((field) => old[field] !== step[field]);
    })
    .map(({ step_id }) => step_id);
}
