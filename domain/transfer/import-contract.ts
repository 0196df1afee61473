import type { CalendarDate } from '../calendar/dates.ts';
import { todayAt } from '../calendar/wall-clock.ts';
import { CANCELLED_BEFORE_ACCEPTANCE } from '../contracts/cancel-contract.ts';
import type { CommandContext } from '../contracts/command-context.ts';
import { type Contract, closingStepOf } from '../contracts/contract.ts';
import { type CreateContract, createContract } from '../contracts/create-contract.ts';
import { Draft } from '../contracts/draft.ts';
import { endedBeforeJoining } from '../contracts/ended-before-joining.ts';
import type { ContractEvent } from '../contracts/events.ts';
import { type ContractChange, contractAggregate } from '../contracts/evolve.ts';
import { settleStatus } from '../contracts/settle-status.ts';
import { isDone, isDueAtClosing, type Step } from '../contracts/step.ts';
import { type Refused, refuseField } from '../decision.ts';
import { MAX_NOTE_LENGTH } from '../input/text.ts';
import { findState } from '../places/states.ts';
import type { VersionedPlan } from '../plans/plan.ts';
import { type AppliedDeadlines, applyDeadlines } from './apply-deadlines.ts';
import { readCancellationReason } from './keywords.ts';
import type { RowContract } from './read-row.ts';

export interface ImportContract extends CreateContract {
  plan: VersionedPlan;
  row: RowContract;
  /** The user confirmed that the steps due before today are done. */
  pastIsDone: boolean;
  source: { fileName: string | null; line: number };
}

export interface Imported {
  ok: true;
  events: ContractEvent[];
  contract: Contract;
  /** It is not filed, since it ended before its agent joined their brokerage. */
  keptPrivate: boolean;
  /** The steps whose dates came from the row. */
  dated: Step[];
  /** The row's deadlines that could not be used, each with the reason. Their dates are marked as needed. */
  unusable: string[];
  /** The titles of the steps that the plan lacked. */
  added: string[];
  /** Steps before today that are not completed, since the row may extend them. */
  leftOpen: Step[];
}

function doneSteps(
  contract: Contract,
  { row, pastIsDone }: ImportContract,
  { datedIds, undecidedIds, doubtedIds }: AppliedDeadlines<VersionedPlan>,
  today: CalendarDate,
): Step[] {
  const status = row.contract_status;
  const open = contract.steps.filter((step) => !isDone(step));
  if (status === 'Closed') {
    // A sale that has closed may still await its possession.
    const closing = closingStepOf(contract).dueDate;
    return open.filter(
      ({ id, dueDate }) => !(datedIds.includes(id) && dueDate >= today && dueDate > closing),
    );
  }
  if (status === 'Cancelled' || !pastIsDone) return [];
  const closing = closingStepOf(contract);
  const mayBeExtended = row.possible_deadlines !== null && doubtedIds.includes(closing.id);
  const isOver = status === null && closing.dueDate < today && !mayBeExtended;
  const unknownIds = [...undecidedIds, ...doubtedIds];
  // A deal that its row calls pending has not closed, however late it is.
  return open.filter(
    (step) => step.dueDate < today && (isOver || !(isDueAtClosing(step) || unknownIds.includes(step.id))),
  );
}

function internalNote({ steps }: Contract, lines: readonly (string | null)[]): ContractChange[] {
  const text = lines
    .filter(Boolean)
    .join('\n')
    .slice(0, MAX_NOTE_LENGTH)
    .replace(/\p{Surrogate}/gu, '');
  const [first] = steps;
  return first && text ? [{ type: 'StepNoted', data: { stepId: first.id, internalNote: text } }] : [];
}

function closingDay(contract: Contract, { row, input }: ImportContract): ContractChange[] {
  const { id, dueDate } = closingStepOf(contract);
  // The plan may move a closing off a weekend, but a deal that has closed did so on its own date.
  const completedOn = row.closed_on ?? (dueDate === input.closing_date ? null : input.closing_date);
  return (row.contract_status === 'Closed' || row.closed_on) && completedOn
    ? [{ type: 'StepStatusUpdated', data: { stepId: id, status: 'Completed', completedOn } }]
    : [];
}

function cancellation({ row }: ImportContract): ContractChange[] {
  if (row.contract_status !== 'Cancelled') return [];
  const words = row.cancellation_reason ?? '';
  const usual = readCancellationReason(words);
  const data = {
    cancelledOn: row.cancelled_on,
    reason: usual.ok ? (usual.value ?? 'unknown') : 'other',
    details: usual.ok ? '' : words,
    earnestMoney: row.earnest_money_outcome ?? 'unknown',
  } as const;
  return [{ type: 'ContractCancelled', data }];
}

function refuseMisfit({ input, plan, row }: ImportContract): Refused | undefined {
  const accepted = input.contract_acceptance_date;
  if (plan.state && plan.state !== input.state)
    return refuseField('state', `The plan “${plan.name}” is only for ${findState(plan.state)?.name}`);
  if ((row.closed_on ?? accepted) < accepted)
    return refuseField('closed_on', 'A contract cannot close before it was accepted');
  if ((row.cancelled_on ?? accepted) < accepted) return CANCELLED_BEFORE_ACCEPTANCE;
  return undefined;
}

/** Creates a contract as the form would, then advances it to the row's status. No date is guessed. */
export function importContract(command: ImportContract, context: CommandContext): Imported | Refused {
  const misfit = refuseMisfit(command);
  if (misfit) return misfit;
  // The property's zone is not known until the contract is made, and no state's day begins later than Hawaii's.
  const earliestToday = todayAt(context.now, 'Pacific/Honolulu');
  const applied = applyDeadlines(command.plan, command.input, command.row, earliestToday);
  const decision = createContract(null, { ...command, plan: applied.plan, input: applied.input }, context);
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
  const today = todayAt(context.now, created.property.timeZone);
  const doneStepIds = doneSteps(created, command, applied, today).map(({ id }) => id);
  const draft = new Draft(created);
  draft.add([
    { type: 'ContractImported', data: { ...command.source, doneStepIds } },
    { type: 'ClientRemindersSwitched', data: { on: false } },
    ...internalNote(created, [
      command.row.internal_note,
      command.row.possible_deadlines,
      ...applied.unusable,
    ]),
  ]);
  draft.add([...closingDay(draft.contract, command), ...cancellation(command)]);
  draft.add(settleStatus(draft.contract));
  if (command.row.deleted) draft.add([{ type: 'ContractArchived', data: { notes: '' } }]);
  const likelyEnd = command.row.contract_status ? undefined : closingStepOf(created).dueDate;
  const keptPrivate = endedBeforeJoining(draft.contract, command.brokerage, likelyEnd);
  const contract = keptPrivate ? { ...draft.contract, filing: null } : draft.contract;
  const dated = contract.steps.filter(({ id }) => applied.datedIds.includes(id));
  return {
    ok: true,
    events: [...decision.events, ...draft.events].filter(
      ({ type }) => !(keptPrivate && type === 'ContractFiled'),
    ),
    contract,
    keptPrivate,
    dated,
    unusable: applied.unusable,
    added: applied.addedTitles,
    leftOpen: contract.steps.filter(
      (step) =>
        command.pastIsDone && !isDone(step) && step.dueDate < today && applied.doubtedIds.includes(step.id),
    ),
  };
}
