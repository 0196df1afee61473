import { addDays, type CalendarDate } from '../../calendar/dates.ts';
import { formatDay } from '../../calendar/format.ts';
import { RULES } from '../../plans/deadlines/rules.ts';
import type { PlanStep } from '../../plans/plan.ts';
import { sameJson } from '../../same-json.ts';
import { type Contract, closingStepOf } from '../contract.ts';
import { countFrom } from '../schedule/timeline.ts';
import { ruleOf, writtenIn } from '../schedule/written-in.ts';
import { isDone, isDueAtClosing, type Step } from '../step.ts';

const WEEK_EITHER_WAY = Array.from({ length: 13 }, (_, index) => index - 6);

/** The date written in the contract. If a rule moved it, only the stored explanation still has it. */
export function agreedDate({ dueDate, dateCause, explanation }: Step): CalendarDate | undefined {
  if (!explanation) return dateCause === 'amendment' ? dueDate : undefined;
  return WEEK_EITHER_WAY.map((days) => addDays(dueDate, days)).find((date) =>
    explanation.includes(`deadline is ${formatDay(date)}`),
  );
}

/** Release 0.1.0 gave Texas's option period 7 days unless others were typed, and the form has no such default. */
export function isAssumed(step: Step, { plan }: Contract): boolean {
  const isCounted = !isDone(step) && !step.pinned && step.dateCause === 'plan';
  return plan.id === 'texas' && step.id === 'inspection' && isCounted && step.timing?.days === 7;
}

function correctClosing(closing: Step, contract: Contract): Step {
  const rule = ruleOf(closing, contract);
  const written = writtenIn(rule, closing.dueDate, 'closing');
  return {
    ...closing,
    ...(written.dueDate !== closing.dueDate && { ...written, dateCause: 'correction' }),
    ...(closing.timing &&
      closing.timing.rule !== rule && {
        timing: { ...closing.timing, rule },
        dueTime: RULES[rule].endsAt ?? null,
      }),
  };
}

function correctTask(step: Step, planned: PlanStep | undefined, contract: Contract): Step {
  if (step.pinned) {
    const agreed = agreedDate(step);
    const written = agreed && writtenIn(ruleOf(step, contract), agreed, 'the written-in deadline');
    return written && written.dueDate !== step.dueDate
      ? { ...step, ...written, dateCause: 'correction' }
      : step;
  }
  const rule = planned?.timing.rule;
  if (!step.timing || !rule || rule === step.timing.rule) return step;
  const timing = { ...step.timing, rule };
  if (!sameJson(timing, planned.timing)) return step;
  const { date, explanation } = countFrom(timing, contract);
  return { ...step, timing, dueDate: date, explanation, dateCause: 'plan' };
}

/** Corrects each open step to the date that the state's form gives. Dependent steps are not recounted. */
export function correctedSteps(contract: Contract, plan: readonly PlanStep[]): Step[] {
  const old = closingStepOf(contract);
  const closing = isDone(old) ? old : correctClosing(old, contract);
  const counted = { ...contract, steps: contract.steps.map((step) => (step === old ? closing : step)) };
  return counted.steps.map((step) => {
    if (isDueAtClosing(step)) return { ...step, dueDate: closing.dueDate };
    const planned = plan.find(({ id }) => id === step.id);
    return isDone(step) || step.role === 'acceptance' ? step : correctTask(step, planned, counted);
  });
}
