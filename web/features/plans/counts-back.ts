import { RULES } from '#domain/plans/deadlines/rules.ts';
import type { PlanStep } from '#domain/plans/plan.ts';

/** Which way a step's days run. A blank and a 0 have no sign, so the rule decides, and then the anchor. */
export function countsBack({ anchor, days, rule }: PlanStep['timing']): boolean {
  if (days) return days < 0;
  const { direction } = RULES[rule];
  return direction === 'both' ? anchor === 'closing' || anchor === 'signing' : direction === 'before';
}
