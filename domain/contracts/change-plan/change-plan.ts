import { accept, type Decision, type Refused, refuse } from '../../decision.ts';
import { refuseStale } from '../../merge.ts';
import { sameJson } from '../../same-json.ts';
import type { CommandContext, Editor } from '../command-context.ts';
import type { Contract } from '../contract.ts';
import { Draft } from '../draft.ts';
import type { ContractEvent } from '../events.ts';
import type { ContractChange } from '../evolve.ts';
import { refuseEdit } from '../rights.ts';
import { settleStatus } from '../settle-status.ts';
import { stepEvents } from '../step-events.ts';
import { byId } from './counterparts.ts';
import type { PlanChangeInput } from './input.ts';
import { type Outcome, outcomeOf, type Plans } from './outcome.ts';

export function refusePlanChange(contract: Contract, caller: Editor): Refused | undefined {
  const refused = refuseEdit(contract, caller);
  if (refused || contract.status === 'Pending') return refused;
  return refuse('conflict', `The plan of a ${contract.status.toLowerCase()} contract cannot be changed`);
}

function eventsTo(contract: Contract, { plan, steps, needed, leftOut, timeOfDay, wanted }: Outcome): Draft {
  const draft = new Draft(contract);
  if (!sameJson(plan, contract.plan)) draft.add([{ type: 'PlanChanged', data: plan }]);
  if (!sameJson(timeOfDay, contract.timeOfDay))
    draft.add([{ type: 'TimeOfDayUpdated', data: { timeOfDay } }]);

  const newlyLeftOut = leftOut.filter((id) => !draft.contract.leftOut.includes(id));
  const unneeded = contract.needed
    .map(({ id }) => id)
    .filter((id) => ![...steps, ...needed].some((step) => step.id === id));
  const waived = [...new Set([...unneeded, ...newlyLeftOut])].map((id) => ({
    id,
    title: byId([...contract.needed, ...wanted], id)?.title ?? id,
  }));
  if (waived.length > 0) draft.add([{ type: 'DatesWaived', data: { steps: waived, leftOut: newlyLeftOut } }]);
  draft.add(stepEvents(draft.contract, steps));
  const requested = needed.filter((step) => !contract.needed.some((old) => sameJson(old, step)));
  if (requested.length > 0) draft.add([{ type: 'DatesRequested', data: { steps: requested } }]);
  return draft;
}

/** The events' effects, ignoring step order, so that two people can each supply a different date. */
const effectsOf = ({ events }: Draft): unknown[] =>
  events.flatMap(({ type, data }: ContractChange) =>
    type === 'StepsReordered' ? [] : [type === 'StepAdded' ? data.step : data],
  );

interface ChangePlan {
  input: PlanChangeInput;
  plans: Plans;
  /** The contract at the version that was previewed, or null if it never had that version. */
  previewed: Contract | null;
}

/** Saves what was previewed, or nothing: if the contract has changed so that the preview would differ, it is refused. */
export function changePlan(
  contract: Contract,
  { input, plans, previewed }: ChangePlan,
  context: CommandContext,
): Decision<ContractEvent> {
  const refused = refusePlanChange(contract, context);
  if (refused) return refused;
  const stale = (field: 'version' | 'plan_version', what: string): Refused =>
    refuseStale(
      `The ${what} has changed since this preview. Please look at the dates again`,
      { yours: input[field], theirs: field === 'version' ? contract.version : plans.named?.version },
      field,
    );
  if (!previewed || previewed.plan.id !== contract.plan.id) return stale('version', 'contract');
  const meant = outcomeOf(previewed, input, plans);
  if (!meant.ok) return meant;
  if (input.plan_version && input.plan_version !== plans.named?.version) return stale('plan_version', 'plan');
  const outcome = outcomeOf(contract, input, plans);
  if (!outcome.ok) return stale('version', 'contract');

  const draft = eventsTo(contract, outcome);
  if (draft.events.length > 0 && !sameJson(effectsOf(draft), effectsOf(eventsTo(previewed, meant))))
    return stale('version', 'contract');
  draft.add(settleStatus(draft.contract));
  return accept(...draft.events);
}
