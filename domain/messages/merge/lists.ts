import { addDays, type CalendarDate } from '../../calendar/dates.ts';
import { formatDay, formatTime } from '../../calendar/format.ts';
import { formatSpan } from '../../calendar/format-span.ts';
import type { AppointmentRecord } from '../../contracts/appointment-record.ts';
import { awaitedSteps } from '../../contracts/awaited.ts';
import { DATES_TO_COME } from '../../contracts/dates-needed.ts';
import { labelOf, sideOf } from '../../contracts/party.ts';
import { dueMoment, isOverdue, momentOf } from '../../contracts/progress.ts';
import type { ContractRecord, StepRecord } from '../../contracts/record.ts';
import { isUpTo, WHO } from '../../people/links/own-steps.ts';
import { formatPhone } from '../../phone.ts';
import { TIME_ZONE_NAMES } from '../../places/time-zones.ts';
import type { Side } from '../../side.ts';
import type { ListItem, Part, ReaderView } from './reader-view.ts';

const WEEK = 7;
const FEWEST_NEXT = 3;

/** `Friday, Mar 5, 2027`. A mail can be read in any year. */
export const fullDay = (date: CalendarDate): string => `${formatDay(date)}, ${date.slice(0, 4)}`;

/** `Friday, Mar 5, 2027, by 5:00 PM Mountain time` */
export function dueWithCutOff({ time_zone }: ContractRecord, { due_date, due_time }: StepRecord): string {
  return (
    fullDay(due_date) + (due_time ? `, by ${formatTime(due_time)} ${TIME_ZONE_NAMES[time_zone]} time` : '')
  );
}

const byDate = (steps: readonly StepRecord[]): StepRecord[] =>
  steps.toSorted((one, other) => dueMoment(one).localeCompare(dueMoment(other)));

const awaited = ({ contract, now }: ReaderView): StepRecord[] => byDate(awaitedSteps(contract, now));

function isOwn({ reader: { role }, contract }: ReaderView, step: StepRecord): boolean {
  return role === 'agent' || role === 'txn_coordinator'
    ? step.responsible === 'agent'
    : isUpTo(role, contract.side, step);
}

const appointmentItem = (
  { contract }: ReaderView,
  { title, date, time, end_time, place }: AppointmentRecord,
): ListItem => ({
  title: `Your appointment: ${title}`,
  detail: `${fullDay(date)}, ${formatSpan(time, end_time)} ${TIME_ZONE_NAMES[contract.time_zone]} time · ${place ?? 'At the property'}`,
  isLate: false,
});

function stepList(
  view: ReaderView,
  steps: readonly StepRecord[],
  ifNone: string,
  appointments: readonly AppointmentRecord[] = [],
): Part {
  const { contract, now } = view;
  const late = awaited(view).filter((step) => isOverdue(step, now));
  function detailOf(step: StepRecord): string {
    if (step.status === 'Not required') return 'Not required';
    if (step.status === 'Completed')
      return step.completed_on ? `Done on ${fullDay(step.completed_on)}` : 'Done';
    if (contract.cancellation) return 'No longer due';
    const who = isOwn(view, step) ? 'you' : WHO[step.responsible];
    return `${late.includes(step) ? 'Was due' : 'Due'} ${dueWithCutOff(contract, step)} · Up to ${who}`;
  }
  const dated = [
    ...steps.map((step) => ({
      at: dueMoment(step),
      item: { title: step.title, detail: detailOf(step), isLate: late.includes(step) },
    })),
    ...appointments.map((each) => ({ at: momentOf(each), item: appointmentItem(view, each) })),
  ];
  const items = dated.sort((one, other) => one.at.localeCompare(other.at)).map(({ item }) => item);
  if (view.hasDatesToCome)
    items.push({ title: DATES_TO_COME.title, detail: DATES_TO_COME.text, isLate: false });
  return items.length > 0 ? { type: 'list', items } : { type: 'paragraph', text: ifNone };
}

export const timeline = (view: ReaderView): Part =>
  stepList(view, byDate(view.contract.steps), 'No step has been shared with you.');

export const deadlines = (view: ReaderView): Part =>
  stepList(
    view,
    awaited(view).filter(({ kind }) => kind === 'deadline'),
    'No open deadline is on the calendar.',
  );

/**
 * A contract deadline or an appointment shows two weeks ahead, so that a weekly reader always has a week's notice of it.
 * A day that is listed is listed whole.
 */
export function nextSteps(view: ReaderView): Part {
  const open = awaited(view);
  const days = open
    .filter(
      ({ due_date, kind }, place) =>
        due_date <= addDays(view.now.date, kind === 'deadline' ? 2 * WEEK : WEEK) || place < FEWEST_NEXT,
    )
    .map(({ due_date }) => due_date);
  const steps = open.filter(({ due_date }) => days.includes(due_date));
  const appointments = view.appointments.filter(
    (each) =>
      !each.cancelled &&
      momentOf(each) >= momentOf(view.now) &&
      each.date <= addDays(view.now.date, 2 * WEEK),
  );
  return stepList(view, steps, 'No open step is on the calendar.', appointments);
}

export const readerSteps = (view: ReaderView): Part =>
  stepList(
    view,
    awaited(view).filter((step) => isOwn(view, step)),
    'No step is waiting on you.',
  );

export function doneThisWeek(view: ReaderView): Part {
  const since = addDays(view.now.date, -WEEK);
  const steps = view.contract.steps.filter(
    ({ status, completed_on }) => status === 'Completed' && completed_on && completed_on >= since,
  );
  return stepList(
    { ...view, hasDatesToCome: false },
    byDate(steps),
    'No step was completed in the past week.',
  );
}

const AGENTS: Record<Side, [ours: string, theirs: string]> = {
  buyer: ["Buyer's Agent", "Seller's Agent"],
  seller: ["Seller's Agent", "Buyer's Agent"],
  both: ['Agent', 'Other Agent'],
};

/** Buyers and sellers are only named, because a mail can be forwarded and a fraudster wants their addresses. */
export function people({ contract }: ReaderView): Part {
  const [ours, theirs] = AGENTS[contract.side];
  const item = (
    label: string,
    name: string | null,
    phone: string | null,
    email: string | null,
  ): ListItem => ({
    title: name ? `${label}: ${name}` : label,
    detail: [phone && formatPhone(phone), email].filter(Boolean).join(' · '),
    isLate: false,
  });
  const others = contract.people.flatMap((person) => {
    const { role, name, phone, email } = person;
    const label = role === 'other_agent' && !person.label ? theirs : labelOf(person);
    // An Other Contact may be a client's kin.
    if (sideOf(role) || role === 'other') return name ? item(label, name, null, null) : [];
    return item(label, name, phone, email);
  });
  return {
    type: 'list',
    items: [item(ours, contract.agent_name, contract.agent_phone, contract.agent_email), ...others],
  };
}
