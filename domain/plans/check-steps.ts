import { type Refused, refuseField } from '../decision.ts';
import { type Dependent, problemWith } from './dependencies.ts';
import type { StepRole } from './plan.ts';

type Checked = Dependent & { timing: { days: number | null } | null; only?: string | undefined };

/** The steps that stand for the contract's own dates, and which date each stands for. */
const KEY_DATES: Partial<Record<StepRole, string>> = {
  acceptance: 'acceptance',
  closing: 'closing',
  'with-closing': 'closing',
};

/** Refuses a list of steps, of a plan or of a contract, that cannot be a timeline. */
export function refuseSteps(steps: readonly Checked[]): Refused | undefined {
  for (const [index, { role, title, timing, only }] of steps.entries()) {
    const date = KEY_DATES[role];
    if (date && (timing?.anchor !== date || timing.days !== 0)) {
      return refuseField(`steps.${index}.timing`, `"${title}" is always due on the ${date} date`);
    }
    if (role === 'closing' && only)
      return refuseField(`steps.${index}.only`, 'Every contract has its closing step');
  }
  const problem = problemWith(steps);
  return (
    problem &&
    refuseField(problem.index === undefined ? 'steps' : `steps.${problem.index}.timing`, problem.message)
  );
}
