import { fold, type Recorded } from '../aggregate.ts';
import { accept, type Decision, refuseField } from '../decision.ts';
import { refuseStale } from '../merge.ts';
import type { VersionedPlan } from '../plans/plan.ts';
import { sameJson } from '../same-json.ts';
import type { CommandContext } from './command-context.ts';
import type { Contract } from './contract.ts';
import { type CreateContract, createContract } from './create-contract.ts';
import { editContract } from './edit/edit-contract.ts';
import { endedBeforeJoining } from './ended-before-joining.ts';
import type { ContractEvent } from './events.ts';
import { contractAggregate } from './evolve.ts';
import { FIELDS, STEP_FIELDS } from './fields.ts';
import type { StepEdit } from './input.ts';
import type { Party } from './party.ts';
import { toRecord } from './record.ts';
import { refuseEdit } from './rights.ts';
import { TIME_OF_DAY } from './schedule/terms.ts';

interface SubmitContract extends CreateContract {
  /** Edits to apply to the plan's steps. */
  steps?: StepEdit[] | undefined;
  /** Set only if a contract with this id already exists. */
  earlier?: Submitted | undefined;
  /** The plan as `earlier` used it. It may have been revised or retired since. */
  earlierPlan?: VersionedPlan | undefined;
}

interface Submitted {
  /** The contract as it was after the last request that created or corrected it. */
  contract: Contract;
  isWorkedOn: boolean;
}

export function submittedIn(
  past: readonly (Recorded<ContractEvent> & { commandId: string })[],
): Submitted | undefined {
  const last = past.findLast(({ type }) => type === 'ContractCreated' || type === 'CreationCorrected');
  const length = past.findLastIndex(({ commandId }) => commandId === last?.commandId) + 1;
  const contract = fold(contractAggregate, past.slice(0, length));
  const isWorkedOn = past
    .slice(length)
    .some(({ type }) => type !== 'FileNumberAssigned' && type !== 'ChecklistApplied');
  return contract ? { contract, isWorkedOn } : undefined;
}

const CHANGED_SINCE =
  'An earlier try added this contract, and it has been worked on since. Open it to make these corrections';

/** The contract as the caller's events would leave it. */
export function contractAfter(
  existing: Contract | null,
  events: readonly ContractEvent[],
  { email, now }: CommandContext,
): Contract | null {
  const recorded = events.map((event, index) => ({
    ...event,
    version: (existing?.version ?? 0) + index + 1,
    actor: { kind: 'user', email } as const,
    recordedAt: now,
  }));
  return fold(contractAggregate, recorded, existing);
}

function createWithSteps(command: SubmitContract, context: CommandContext): Decision<ContractEvent> {
  const created = createContract(null, command, context);
  const contract = created.ok && command.steps && contractAfter(null, created.events, context);
  if (!created.ok || !contract) return created;
  const edit = { contract_id: contract.id, steps: command.steps };
  const edited = editContract(contract, { edit, base: contract }, context);
  if (!edited.ok) return edited;
  const events = [...created.events, ...edited.events];
  const isPrivate = endedBeforeJoining(
    contractAfter(contract, edited.events, context) ?? contract,
    command.brokerage,
  );
  return accept(...events.filter(({ type }) => !(isPrivate && type === 'ContractFiled')));
}

/** Whether `stored` already matches everything in the request. */
function holds(stored: Contract, wanted: Contract, { input, steps = [] }: SubmitContract): boolean {
  // Dates counted before plans were checked against their forms may differ. That is not a correction.
  const isCountedAlike = Boolean(stored.plan.checkedFor) === Boolean(wanted.plan.checkedFor);
  const isGiven = (id: string): boolean => isCountedAlike || steps.length > 0 || id in (input.terms ?? {});

  function said(contract: Contract): unknown {
    const record = toRecord(contract, 'agent');
    return [
      [...FIELDS, ...(['agent_name', 'agent_phone', 'plan', 'financing', 'hoa'] as const)].map(
        (field) => record[field],
      ),
      record.steps
        .filter(({ step_id }) => isGiven(step_id))
        .map((step) => [
          step.step_id,
          step.due_time,
          step.timing?.days,
          STEP_FIELDS.map((field) => step[field]),
        ]),
      contract.needed.map(({ id }) => id).filter(isGiven),
      isGiven(TIME_OF_DAY.id) && contract.timeOfDay,
    ];
  }
  return sameJson(said(stored), said(wanted));
}

/** A party who is in both lists keeps their id, and therefore their link. */
function keepingIds(parties: Party[], earlier: readonly Party[]): Party[] {
  return parties.map((party) => earlier.find((old) => sameJson(old, { ...party, id: old.id })) ?? party);
}

/**
 * Creates a contract. A retry with the same id, as after a lost response, changes nothing if its data is the
 * same. Different data replaces the first attempt, unless anyone has worked on the contract since.
 */
export function submitContract(
  existing: Contract | null,
  command: SubmitContract,
  context: CommandContext,
): Decision<ContractEvent> {
  if (!existing) return createWithSteps(command, context);
  const allowed = createContract(existing, command, context);
  if (!allowed.ok) return allowed;
  const { input, earlier, earlierPlan } = command;
  const tryWith = (plan: VersionedPlan | undefined): Decision<ContractEvent> =>
    createWithSteps({ ...command, plan, brokerage: null }, context);

  const repeat = tryWith(
    earlierPlan && earlierPlan.id === input.plan?.toLowerCase() ? earlierPlan : command.plan,
  );
  const wanted = repeat.ok && contractAfter(null, repeat.events, context);
  if (wanted && [earlier?.contract, existing].some((stored) => stored && holds(stored, wanted, command)))
    return accept();

  const refused = refuseEdit(existing, context);
  if (refused) return refused;
  if (existing.createdBy !== context.email || existing.imported)
    return refuseField('contract_id', 'Another contract already has this id', 'conflict');
  if (!earlier || earlier.isWorkedOn)
    return refuseStale(
      CHANGED_SINCE,
      { yours: earlier?.contract.version, theirs: existing.version },
      'contract_id',
    );
  const decision = tryWith(command.plan);
  if (!decision.ok) return decision;
  return accept(
    ...decision.events.map((event): ContractEvent => {
      if (event.type !== 'ContractCreated') return event;
      const parties = keepingIds(event.data.parties, existing.parties);
      return { type: 'CreationCorrected', data: { ...event.data, parties } };
    }),
  );
}
