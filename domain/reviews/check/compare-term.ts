import type { CalendarDate } from '../../calendar/dates.ts';
import { formatDate } from '../../calendar/format.ts';
import type { Contract } from '../../contracts/contract.ts';
import { type ReadValue, stepIdOf } from '../../contracts/read-values/read-value.ts';
import { formatRead } from '../../contracts/read-values/wording.ts';
import { countFrom } from '../../contracts/schedule/timeline.ts';
import { ruleOf, writtenIn } from '../../contracts/schedule/written-in.ts';
import { isDone, type Step } from '../../contracts/step.ts';
import { stepsByPlanId } from '../../contracts/steps-by-plan-id.ts';
import { anchorStep } from '../../plans/dependencies.ts';
import type { PlanStep } from '../../plans/plan.ts';
import { planIn, suggestedPlan } from '../../plans/suggested-plan.ts';
import type { Comparison } from './compare-value.ts';

/** On the 13-step plan these are targets, and the contract's own deadlines have the second id. */
const DEADLINE_IDS: Partial<Record<string, string>> = {
  inspection: 'inspection-deadline',
  'loan-approval': 'financing-deadline',
  appraisal: 'appraisal-deadline',
};

/** A written date agrees too if the step's rule moves it off a closed day to the step's date. */
export function compareDate(
  contract: Contract,
  step: Step,
  date: CalendarDate,
  document: string,
): Comparison {
  const label = step.title;
  const meant = [date, writtenIn(ruleOf(step, contract), date, label).dueDate];
  if (meant.includes(step.dueDate)) return { label, outcome: 'agrees' };
  const amended = contract.amendments.findLast(({ dates }) =>
    dates.some(({ stepId, before }) => stepId === step.id && meant.includes(before)),
  );
  return {
    label,
    outcome: 'differs',
    document,
    file: formatDate(step.dueDate),
    amendedOn: amended?.signedOn ?? null,
  };
}

function compareDays(
  contract: Contract,
  step: Step,
  days: number,
  written: string,
  inForm?: PlanStep,
): Comparison {
  // A done step stays where it was when its anchor moves, so its days are all that can be compared.
  if (isDone(step) && !step.pinned && step.timing?.days === days)
    return { label: step.title, outcome: 'agrees' };
  const timing = step.timing ?? inForm?.timing;
  if (!timing || (typeof timing.anchor === 'object' && !anchorStep(timing.anchor, contract.steps)))
    return { label: step.title, outcome: 'unmatched' };
  const { date } = countFrom({ ...timing, days }, contract);
  return compareDate(contract, step, date, `${written}: ${formatDate(date)}`);
}

/** Holds a deadline that was read, as days, a date or left out, against the contract's step. */
export function compareTerm(contract: Contract, { field, read }: ReadValue): Comparison {
  const { plan, property, needed, leftOut, amendments } = contract;
  const readId = stepIdOf(field) ?? '';
  const inForm = planIn(suggestedPlan(property.state), property.state).steps.find(({ id }) => id === readId);
  // An amendment is read with the contract's own ids, and a contract with those of its state's plan.
  const isAmendment = field.startsWith('steps.');
  const steps = stepsByPlanId(isAmendment ? { ...plan, stepIds: {} } : plan, contract.steps);
  const known = [...steps.keys(), ...needed.map((each) => each.id), ...leftOut];
  const id = (!isAmendment && known.find((each) => each === DEADLINE_IDS[readId])) || readId;
  const [step, blank] = [steps.get(id), needed.find((each) => each.id === id)];

  const label = step?.title ?? blank?.title ?? inForm?.title ?? id;
  const document = formatRead(field, read);
  const differs = (file: string, amendedOn: CalendarDate | null = null): Comparison => ({
    label,
    outcome: 'differs',
    document,
    file,
    amendedOn,
  });
  const applies = step !== undefined && step.status !== 'Not required';

  if (typeof read === 'boolean')
    return applies ? differs(formatDate(step.dueDate)) : { label, outcome: 'agrees' };
  if (blank)
    return blank.agreed && blank.timing.days === read ? { label, outcome: 'agrees' } : differs('No date yet');
  if (!step) return leftOut.includes(id) ? differs('Left out') : { label, outcome: 'unmatched' };
  if (!applies)
    return differs('Not required', amendments.findLast(({ waived }) => waived?.includes(step.id))?.signedOn);
  return typeof read === 'number'
    ? compareDays(contract, step, read, document, inForm)
    : compareDate(contract, step, read, document);
}
