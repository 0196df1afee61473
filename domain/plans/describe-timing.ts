import { RULES } from '../deadlines/rules.ts';
import { anchorStep, type Dependent } from './dependencies.ts';
import type { PlanStep } from './plan.ts';

/** `5 days after "Inspection Completed" (Calendar days)` */
export function describeTiming(
  { anchor, days, rule }: PlanStep['timing'],
  steps: readonly Dependent[],
): string {
  const start = typeof anchor === 'string' ? anchor : `"${anchorStep(anchor, steps)?.title ?? anchor.step}"`;
  const count =
    days === null
      ? 'Written in, from'
      : `${Math.abs(days)} day${Math.abs(days) === 1 ? '' : 's'} ${days < 0 ? 'before' : 'after'}`;
  return `${days === 0 ? 'On the day of' : count} ${start} (${RULES[rule].label})`;
}
