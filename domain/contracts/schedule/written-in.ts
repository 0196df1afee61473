import type { CalendarDate } from '../../calendar/dates.ts';
import { BUILT_IN_PLANS } from '../../plans/built-in-plans.ts';
import { deadline } from '../../plans/deadlines/deadline.ts';
import { closingRule, type RuleId } from '../../plans/deadlines/rules.ts';
import { suggestedPlan, usualRule } from '../../plans/suggested-plan.ts';
import type { Contract } from '../contract.ts';
import { isDone, type Step } from '../step.ts';

/** Even a date written in the contract goes through its rule, which may move it off a closed day. */
export function writtenIn(
  rule: RuleId,
  date: CalendarDate,
  name: string,
): Pick<Step, 'dueDate' | 'explanation'> {
  const checked = deadline(rule, date, 0, name);
  return { dueDate: checked.date, explanation: checked.date === date ? null : checked.explanation };
}

/** The closing's due date for a typed date. The rule does not move a closing that has already happened. */
export function closingOn(closing: Step, date: CalendarDate): Pick<Step, 'dueDate' | 'explanation'> {
  if (isDone(closing) || date === closing.dueDate || !closing.timing)
    return { dueDate: date, explanation: null };
  return writtenIn(closingRule(closing.timing.rule), date, 'closing');
}

/** The rule for a date written in for this step. A deadline with no rule of its own uses the form's. */
export function ruleOf(step: Step, { plan, property }: Pick<Contract, 'plan' | 'property'>): RuleId {
  const own = step.timing?.rule ?? step.rule;
  if (own) return step.role === 'closing' ? closingRule(own) : own;
  const form =
    BUILT_IN_PLANS.find(({ id, state }) => id === plan.id && state) ?? suggestedPlan(property.state);
  if (step.kind === 'target') return 'calendar';
  return form.steps.find(({ id }) => id === step.id)?.timing.rule ?? usualRule(form);
}
