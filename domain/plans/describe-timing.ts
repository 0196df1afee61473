import { RULES } from './deadlines/rules.ts';
import { anchorStep, type Dependent } from './dependencies.ts';
import type { Anchor, PlanStep } from './plan.ts';

export function nameOfAnchor(anchor: Anchor, steps: readonly Dependent[]): string {
  if (typeof anchor === 'string') return anchor;
  const step = anchorStep(anchor, steps);
  return step ? `"${step.title}"` : 'a removed step';
}

/** `5 days after "Inspection Completed" (Calendar days)` */
export function describeTiming(
  { anchor, days, rule, or_later }: PlanStep['timing'],
  steps: readonly Dependent[],
): string {
  const start = nameOfAnchor(anchor, steps);
  const count =
    days === null
      ? 'Written in, from'
      : `${Math.abs(days)} day${Math.abs(days) === 1 ? '' : 's'} ${days < 0 ? 'before' : 'after'}`;
  const label = RULES[rule].label.replace(/ \((.*)\)/, ', $1');
  const other = or_later && anchorStep(or_later, steps);
  const later = other ? `, or ${or_later.days} after "${other.title}" if that is later` : '';
  return `${days === 0 ? 'On the day of' : count} ${start}${later} (${label})`;
}
