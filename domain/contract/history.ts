import type { Actor, Recorded } from '../aggregate.ts';
import type { Instant } from '../calendar/dates.ts';
import type { ContractEvent } from './events.ts';
import { contractAggregate } from './evolve.ts';
import { FIELDS, STEP_FIELDS } from './fields.ts';
import { type ContractRecord, toRecord } from './record.ts';

type Value = string | number | null;

/** `field` is the API's name, and the values are in its units. A step's field also names the step. */
export interface Change {
  field: string;
  before: Value;
  after: Value;
  step?: number;
  step_id?: string;
  title?: string;
}

export interface HistoryEntry {
  version: number;
  type: string;
  recorded_at: Instant;
  actor: { kind: Actor['kind']; email: string | null };
  changes: Change[];
}

const TRACKED = [...FIELDS, 'agent_email', 'contract_status', 'closed_on', 'contract_archive_notes'] as const;

function changesBetween(before: ContractRecord | undefined, after: ContractRecord): Change[] {
  const changes: Change[] = TRACKED.map((field) => ({
    field,
    before: before?.[field] ?? null,
    after: after[field] ?? null,
  }));
  for (const step of after.steps) {
    const old = before?.steps.find(({ step_id }) => step_id === step.step_id);
    const which = { step: step.step, step_id: step.step_id, title: step.title };
    for (const field of STEP_FIELDS) {
      // A new step has no earlier values, and its empty texts are not worth a line.
      if (old || step[field])
        changes.push({ field, before: old?.[field] ?? null, after: step[field] ?? null, ...which });
    }
  }
  return changes.filter((change) => change.before !== change.after);
}

/** Each event with what it changed, found by comparing the contract before and after it. */
export function historyOf(events: readonly Recorded<ContractEvent>[]): HistoryEntry[] {
  let contract = contractAggregate.initial;
  let before: ContractRecord | undefined;
  return events.map((event) => {
    contract = contractAggregate.evolve(contract, event);
    const after = contract ? toRecord(contract, 'agent') : undefined;
    const changes = after ? changesBetween(before, after) : [];
    before = after;
    const actor = { kind: event.actor.kind, email: event.actor.kind === 'user' ? event.actor.email : null };
    return { version: event.version, type: event.type, recorded_at: event.recordedAt, actor, changes };
  });
}
