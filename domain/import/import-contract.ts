import type { CalendarDate } from '../calendar/dates.ts';
import { todayAt } from '../calendar/wall-clock.ts';
import { CANCELLED_BEFORE_ACCEPTANCE } from '../contract/cancel-contract.ts';
import type { CommandContext } from '../contract/command-context.ts';
import { type Contract, closingStepOf } from '../contract/contract.ts';
import { type CreateContract, createContract } from '../contract/create-contract.ts';
import { Draft } from '../contract/draft.ts';
import type { ContractEvent } from '../contract/events.ts';
import { type ContractChange, contractAggregate } from '../contract/evolve.ts';
import { stepsFor, type Term, takesTerms } from '../contract/schedule/terms.ts';
import { settleStatus } from '../contract/settle-status.ts';
import { isDone, isDueAtClosing } from '../contract/step.ts';
import { type Refused, refuseField } from '../decision.ts';
import { findState } from '../places/states.ts';
import { anchorStep, inCountingOrder } from '../plans/dependencies.ts';
import type { Plan, PlanStep } from '../plans/plan.ts';
import { readCancellationReason } from './keywords.ts';
import type { Ending } from './read-row.ts';

export interface ImportContract extends CreateContract {
  plan: Plan;
  ending: Ending;
  /** The user's word that the steps due before today are done. */
  pastIsDone: boolean;
  source: { fileName: string | null; line: number };
}

export interface Imported {
  ok: true;
  events: ContractEvent[];
  contract: Contract;
  /** The plan's steps that a row cannot date. */
  leftOut: PlanStep[];
}

/** The steps whose days are written into each contract, and those that are counted from them. */
function undatableSteps({ plan, input }: ImportContract): PlanStep[] {
  const steps = stepsFor(plan, input);
  const undatable: PlanStep[] = [];
  for (const step of inCountingOrder(steps).filter(takesTerms)) {
    const parent = anchorStep(step.timing.anchor, steps);
    const lacksStart = parent ? undatable.includes(parent) : typeof step.timing.anchor === 'object';
    if (step.timing.days === null || lacksStart) undatable.push(step);
  }
  return undatable;
}

function doneSteps(
  contract: Contract,
  { ending, pastIsDone }: ImportContract,
  today: CalendarDate,
): string[] {
  const status = ending.contract_status;
  const open = contract.steps.filter((step) => !isDone(step));
  if (status === 'Closed') return open.map(({ id }) => id);
  if (status === 'Cancelled' || !pastIsDone) return [];
  // A deal that its row calls pending has not closed, however late it is.
  return open
    .filter((step) => step.dueDate < today && !(status === 'Pending' && isDueAtClosing(step)))
    .map(({ id }) => id);
}

function closingDay(contract: Contract, { ending, input }: ImportContract): ContractChange[] {
  const { id, dueDate } = closingStepOf(contract);
  // The plan may move a closing off a weekend, but a deal that has closed did so on its own date.
  const completedOn = ending.closed_on ?? (dueDate === input.closing_date ? null : input.closing_date);
  return (ending.contract_status === 'Closed' || ending.closed_on) && completedOn
    ? [{ type: 'StepStatusUpdated', data: { stepId: id, status: 'Completed', completedOn } }]
    : [];
}

function cancellation({ ending }: ImportContract): ContractChange[] {
  if (ending.contract_status !== 'Cancelled') return [];
  const words = ending.cancellation_reason ?? '';
  const usual = readCancellationReason(words);
  const data = {
    cancelledOn: ending.cancelled_on,
    reason: usual.ok ? (usual.value ?? 'unknown') : 'other',
    details: usual.ok ? '' : words,
    earnestMoney: ending.earnest_money_outcome ?? 'unknown',
  } as const;
  return [{ type: 'ContractCancelled', data }];
}

function refuseMisfit({ input, plan, ending }: ImportContract): Refused | undefined {
  const accepted = input.contract_acceptance_date;
  if (plan.state && plan.state !== input.state)
    return refuseField('state', `The plan “${plan.name}” is only for ${findState(plan.state)?.name}`);
  if ((ending.closed_on ?? accepted) < accepted)
    return refuseField('closed_on', 'A contract cannot close before it was accepted');
  if ((ending.cancelled_on ?? accepted) < accepted) return CANCELLED_BEFORE_ACCEPTANCE;
  return undefined;
}

/** Creates a contract as the form would, and brings it to where its row says that it stands. No day is invented. */
export function importContract(command: ImportContract, context: CommandContext): Imported | Refused {
  const misfit = refuseMisfit(command);
  if (misfit) return misfit;
  const leftOut = undatableSteps(command);
  const terms: Record<string, Term> = Object.fromEntries(leftOut.map(({ id }) => [id, { omit: true }]));
  const decision = createContract(null, { ...command, input: { ...command.input, terms } }, context);
  if (!decision.ok) return decision;

  const envelope = {
    version: 0,
    actor: { kind: 'user', email: context.email },
    recordedAt: context.now,
  } as const;
  const created = decision.events.reduce<Contract | null>(
    (contract, event) => contractAggregate.evolve(contract, { ...event, ...envelope }),
    null,
  );
  if (!created) throw new Error('A new contract has its first event.');
  const doneStepIds = doneSteps(created, command, todayAt(context.now, created.property.timeZone));
  const draft = new Draft(created);
  draft.add([
    { type: 'ContractImported', data: { ...command.source, doneStepIds } },
    { type: 'ClientRemindersSwitched', data: { on: false } },
  ]);
  draft.add([...closingDay(draft.contract, command), ...cancellation(command)]);
  draft.add(settleStatus(draft.contract));
  return { ok: true, events: [...decision.events, ...draft.events], contract: draft.contract, leftOut };
}
