import { formatDate, formatTime } from '../calendar/format.ts';
import { CANCELLATION_REASONS, EARNEST_MONEY_OUTCOMES } from '../contracts/cancellation.ts';
import { FIELD_LABELS, STEP_FIELD_LABELS } from '../contracts/fields.ts';
import { ROLE_LABELS } from '../contracts/party.ts';
import { formatDollars } from '../money.ts';
import { formatPhone } from '../phone.ts';
import { TIME_ZONE_NAMES } from '../places/time-zones.ts';
import { AUDIENCE_LABELS } from '../plans/plan.ts';
import type { Change, Value } from './entry.ts';

type Words = Partial<Record<string, string>>;

const LABELS: Words = {
  ...FIELD_LABELS,
  ...STEP_FIELD_LABELS,
  agent_email: 'Agent',
  contract_status: 'Contract status',
  closed_on: 'Day closed',
  contract_archive_notes: 'Reason for deleting',
  'cancellation.cancelled_on': 'Day cancelled',
  'cancellation.reason': 'Reason for cancelling',
  'cancellation.details': 'Cancellation details',
  'cancellation.earnest_money': 'Earnest money outcome',
  'filing.brokerage_name': 'Brokerage',
  'filing.file_number': 'File number',
  'filing.review_state': 'Broker review',
  client_reminders: 'Reminders to clients',
  person_role: 'Role',
  person_label: 'Description',
  person_name: 'Name',
  person_email: 'Email',
  person_phone: 'Phone',
  person_reminders: 'Reminders',
  person_updates_steps: 'May update steps',
  title: 'Title',
  meaning: 'Meaning',
  responsible: 'Responsible party',
  kind: 'Kind',
  audience: 'Audience',
  document: 'Document',
  'document.sha256': 'Document SHA-256',
  'document.audience': 'Document audience',
  'document.place': 'Document belongs to',
  due_time: 'Cut-off time',
  timing: 'Counting',
  step: 'Place',
};

const NAMED_VALUES: Partial<Record<string, Words>> = {
  time_zone: TIME_ZONE_NAMES,
  person_role: ROLE_LABELS,
  side: { buyer: 'Buyer', seller: 'Seller', both: 'Both sides' },
  audience: AUDIENCE_LABELS,
  'document.audience': AUDIENCE_LABELS,
  'cancellation.reason': CANCELLATION_REASONS,
  'cancellation.earnest_money': EARNEST_MONEY_OUTCOMES,
  'filing.review_state': { none: 'Not reviewed', outdated: 'Needs a new review', current: 'Reviewed' },
};

export const labelOf = (field: string): string => LABELS[field] ?? field;

/** A value as people read it, or null where there is none. */
export function formatValue(field: string, value: Value): string | null {
  if (value === null || value === '') return null;
  if (typeof value === 'number') return field === 'step' ? String(value) : formatDollars(value);
  if (/_(?:date|on)$/.test(field)) return formatDate(value);
  if (field.endsWith('_phone')) return formatPhone(value);
  if (field === 'due_time') return formatTime(value);
  return NAMED_VALUES[field]?.[value] ?? value;
}

const IN_FIRST_SENTENCE = ['address', 'apartment', 'city', 'state', 'zipcode', 'title', 'contract_status'];

/** A contract's initial values, which later changes refer back to. A step is shown by its due date. */
export function firstValuesOf(changes: readonly Change[]): { key: string; label: string; value: string }[] {
  return changes
    .filter(({ field }) => !IN_FIRST_SENTENCE.includes(field))
    .map(({ field, step_id, title, after }) => ({
      key: step_id ?? field,
      label: title ?? labelOf(field),
      value: `${step_id ? 'Due ' : ''}${formatValue(field, after) ?? 'blank'}`,
    }));
}

export const quoted = (text: string): string => `“${text}”`;

/** `a, b and c` */
export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

const theField = (field: string): string =>
  `the ${labelOf(field).replace(/\p{Lu}(?=\p{Ll})/gu, (capital) => capital.toLowerCase())}`;

/** `the sale price as $450,000`, for each change. */
export function enteredAs(changes: readonly Change[]): string {
  return listed(changes.map(({ field, after }) => `${theField(field)} as ${formatValue(field, after)}`));
}

/** `the sale price from $450,000 to $445,000`, for each change. */
export function fromAndTo(changes: readonly Change[]): string {
  const phrases = changes.map(({ field, before, after }) => {
    const [from, to] = [before, after].map((value) => formatValue(field, value) ?? 'blank');
    return `${theField(field)} from ${from} to ${to}`;
  });
  return listed(phrases);
}
