import { formatTime } from '../calendar/format.ts';
import type { ChosenPlan, Contract, NeededStep, TimeOfDay } from '../contracts/contract.ts';
import { TIME_OF_DAY } from '../contracts/schedule/terms.ts';
import { FINANCING_LABELS } from '../plans/plan.ts';
import { listed, quoted } from './change-wording.ts';

export function tellPlanChange(before: ChosenPlan, after: ChosenPlan): string {
  const financing = ({ financing }: ChosenPlan): string =>
    financing ? FINANCING_LABELS[financing] : 'Not stated';
  const changes = [
    before.id !== after.id && `the plan from ${quoted(before.name)} to ${quoted(after.name)}`,
    before.financing !== after.financing && `the financing from ${financing(before)} to ${financing(after)}`,
    before.hoa !== after.hoa && `the home to one ${after.hoa ? 'in' : 'outside'} an HOA`,
  ].filter((change) => change !== false);
  return changes.length > 0
    ? `Changed ${listed(changes)}.`
    : `Checked the steps against the plan ${quoted(after.name)}.`;
}

export function tellRequest(before: Contract, steps: readonly NeededStep[]): string {
  const named = steps.map(({ id, title, agreed, timing }) => {
    const wasNeeded = before.needed.some((step) => step.id === id);
    return `${quoted(title)}${agreed && wasNeeded ? ` (${Math.abs(timing.days ?? 0)} days, from a step with no date yet)` : ''}`;
  });
  return `Listed as needing a date: ${listed(named)}.`;
}

export function tellTimeOfDay(timeOfDay: TimeOfDay | null): string {
  if (!timeOfDay) return `The plan no longer has a ${TIME_OF_DAY.title}.`;
  if (timeOfDay.time === undefined) return `Listed the ${TIME_OF_DAY.title} as needed.`;
  return `Entered the ${TIME_OF_DAY.title} as ${timeOfDay.time ? formatTime(timeOfDay.time) : 'blank'}.`;
}
