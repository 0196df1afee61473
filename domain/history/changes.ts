import type { ContractEvent } from '../contracts/events.ts';
import { FIELDS, STEP_FIELDS } from '../contracts/fields.ts';
import { hasFixedCard } from '../contracts/party.ts';
import type { ContractRecord, StepRecord } from '../contracts/record.ts';
import { describeTiming } from '../plans/describe-timing.ts';
import type { Change, Value } from './entry.ts';

type Values = Record<string, Value | undefined>;

const TRACKED = [...FIELDS, 'agent_email', 'contract_status', 'closed_on', 'contract_archive_notes'] as const;
const TRACKED_IN_STEPS = [
  ...STEP_FIELDS,
  'title',
  'meaning',
  'responsible',
  'kind',
  'audience',
  'document',
  'due_time',
] as const;

function valuesOf(record: ContractRecord | undefined): Values {
  if (!record) return {};
  const cancellation = Object.entries(record.cancellation ?? {}).map(([field, value]) => [
    `cancellation.${field}`,
    value,
  ]);
  const { brokerage_name, file_number, review_state } = record.filing ?? {};
  const filing = Object.entries({ brokerage_name, file_number, review_state }).map(([field, value]) => [
    `filing.${field}`,
    value,
  ]);
  const values = Object.fromEntries([
    ...TRACKED.map((field) => [field, record[field]]),
    ...cancellation,
    ...filing,
  ]);
  // Until the contract is Closed, the closing date is reported by the closing step's own entry.
  return record.contract_status === 'Closed' ? values : { ...values, closed_on: null };
}

/** Looks up only the anchor step: converting every step for each event made long histories slow. */
function timingOf({ timing }: StepRecord, { steps }: ContractRecord): Value {
  if (!timing) return null;
  const { anchor } = timing;
  const start = typeof anchor === 'object' ? steps.filter(({ step_id }) => step_id === anchor.step) : [];
  const named = start.map(({ step_id, title, role }) => ({ id: step_id, title, role, timing: null }));
  return describeTiming(timing, named);
}

function stepValuesOf(step: StepRecord, record: ContractRecord, withPlace: boolean): Values {
  const values: Values = {};
  for (const field of TRACKED_IN_STEPS) values[field] = step[field];
  return Object.assign(values, { timing: timingOf(step, record), step: withPlace ? step.step : null });
}

function differences(before: Values, after: Values): Change[] {
  return Object.keys({ ...before, ...after })
    .map((field) => ({ field, before: before[field] ?? null, after: after[field] ?? null }))
    .filter((change) => change.before !== change.after);
}

function stepChanges(
  event: ContractEvent,
  before: ContractRecord | undefined,
  after: ContractRecord,
): Change[] {
  const stepId = 'stepId' in event.data ? event.data.stepId : undefined;
  const ids = new Set(stepId ? [stepId] : after.steps.map(({ step_id }) => step_id));
  return [...ids].flatMap((id) => {
    const [old, current] = [before, after].map((record) =>
      record?.steps.find(({ step_id }) => step_id === id),
    );
    const step = current ?? old;
    if (!step) return [];
    const which = { step: step.step, step_id: id, title: step.title };
    // An added or removed step is reported by its title and date only.
    if (!old || !current || !before) {
      return differences(
        { title: old?.title, due_date: old?.due_date },
        { title: current?.title, due_date: current?.due_date },
      ).map((change) => ({ ...change, ...which }));
    }
    const moved = event.type === 'StepsReordered';
    return differences(stepValuesOf(old, before, moved), stepValuesOf(current, after, moved)).map(
      (change) => ({ ...change, ...which }),
    );
  });
}

const onOrOff = (on: boolean): Value => (on ? 'on' : 'off');

/** A fixed card's name, e-mail and phone are contract fields, so they are reported there instead. */
function personValuesOf(record: ContractRecord | undefined, personId: string): Values {
  const person = record?.people.find(({ person_id }) => person_id === personId);
  if (!person || hasFixedCard(person.role)) return {};
  const { role, label, name, email, phone } = person;
  return {
    person_role: role,
    person_label: label,
    person_name: name,
    person_email: email,
    person_phone: phone,
  };
}

const SWITCHES = {
  PartyRemindersSwitched: 'person_reminders',
  StepUpdatesSwitched: 'person_updates_steps',
  ClientRemindersSwitched: 'client_reminders',
};

function peopleChanges(
  { type, data }: ContractEvent,
  before: ContractRecord | undefined,
  after: ContractRecord,
): Change[] {
  if (
    type === 'PartyRemindersSwitched' ||
    type === 'StepUpdatesSwitched' ||
    type === 'ClientRemindersSwitched'
  )
    return [{ field: SWITCHES[type], before: onOrOff(!data.on), after: onOrOff(data.on) }];
  const id = type === 'PartyAdded' ? data.id : 'partyId' in data && data.partyId;
  return id ? differences(personValuesOf(before, id), personValuesOf(after, id)) : [];
}

/** What an event changed, found by comparing the contract before and after it. */
export function changesOf(
  event: ContractEvent,
  before: ContractRecord | undefined,
  after: ContractRecord,
): Change[] {
  return [
    ...differences(valuesOf(before), valuesOf(after)),
    ...peopleChanges(event, before, after),
    ...stepChanges(event, before, after),
  ];
}
