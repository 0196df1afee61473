import { type CalendarDate, daysBetween } from '#domain/calendar/dates.ts';
import { formatDay, formatTime } from '#domain/calendar/format.ts';
import type { WallClock } from '#domain/calendar/wall-clock.ts';
import { isPressing, tellUnsettled } from '#domain/contracts/change-plan/unsettled.ts';
import { type Contract, closingDateOf, saleClosedOn } from '#domain/contracts/contract.ts';
import { isOverdue } from '#domain/contracts/progress.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { may, type Relation } from '#domain/contracts/rights.ts';
import type { DueTodo } from '#domain/daily-work/due-todos.ts';
import type { DueStep } from '#domain/messages/due-steps.ts';
import { WHO } from '#domain/people/links/own-steps.ts';
import { formatLocality, formatStreet } from '#domain/places/address.ts';
import type { Block, Letter, Task } from '../outbox/letter.ts';
import {
  type Addressee,
  agentLines,
  contractLinks,
  unsubscribeUrl,
  WIRE_FRAUD,
} from '../people/safeguards.ts';

/** `dates_needed` and `plan_offer` are set only for the team. */
export interface DigestEntry extends Pick<ContractRecord, 'dates_needed' | 'plan_offer'> {
  contract: Contract;
  agentName: string | null;
  relation: Relation;
  /** In the property's time zone. */
  now: WallClock;
  steps: DueStep[];
  /** The reader's own. */
  todos: DueTodo[];
  linkUrl: string | null;
}

interface Digest extends Addressee {
  day: CalendarDate;
  entries: DigestEntry[];
  /** How many more contracts have something due than one mail can hold. */
  omitted: number;
}

/** Past this many contracts a mail client may clip the message, so the warning goes first. */
const LONG_DIGEST = 10;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

function taskOf(step: Omit<DueStep, 'responsible'>, now: WallClock): Task {
  const { title, due_date: dueDate, due_time: dueTime } = step;
  const days = daysBetween(now.date, dueDate);
  const day = dueTime ? `${formatDay(dueDate)}, ${formatTime(dueTime)} at the property` : formatDay(dueDate);
  if (isOverdue(step, now)) {
    return {
      title,
      urgency: 'overdue',
      due: `Overdue${days < 0 ? ` by ${counted(-days, 'day')}` : ''} · ${day}`,
    };
  }
  if (days === 0) return { title, urgency: 'today', due: `Due today · ${day}` };
  return { title, urgency: 'soon', due: `Due ${days === 1 ? 'tomorrow' : `in ${days} days`} · ${day}` };
}

/** An outsider sees other people's steps too, and must not take those for their own. */
function stepTaskOf(step: DueStep, { now, relation }: DigestEntry): Task {
  const task = taskOf(step, now);
  return may(relation, 'internal') ? task : { ...task, due: `${task.due} · Up to ${WHO[step.responsible]}` };
}

function todoTaskOf({ title, due_date }: DueTodo, now: WallClock): Task {
  const todo = { title: `To-do: ${title}`, due_time: null, status: 'Not Started' } as const;
  return due_date
    ? taskOf({ ...todo, due_date }, now)
    : { title: todo.title, urgency: 'soon', due: 'No date' };
}

function countdownOf({ contract, now }: DigestEntry): string {
  if (contract.cancellation) return 'Cancelled';
  const closedOn = saleClosedOn(contract);
  if (closedOn) return `Closed on ${formatDay(closedOn)}`;
  const closing = closingDateOf(contract);
  const days = daysBetween(now.date, closing);
  if (days < 0) return `Closing was set for ${formatDay(closing)}`;
  return days === 0 ? 'Closing is today' : `${counted(days, 'day')} to closing on ${formatDay(closing)}`;
}

function contractBlock(digest: Digest, entry: DigestEntry): Block {
  const { contract, agentName, relation } = entry;
  return {
    type: 'tasks',
    heading: formatStreet(contract.property),
    lines: [
      `${formatLocality(contract.property)} · ${countdownOf(entry)}`,
      ...agentLines(contract, agentName, relation),
    ],
    tasks: [
      ...entry.steps.map((step) => stepTaskOf(step, entry)),
      ...tellUnsettled(entry).map(({ lead, rest }): Task => ({ title: lead, due: rest, urgency: 'today' })),
      ...entry.todos.map((todo) => todoTaskOf(todo, entry.now)),
    ],
    ...contractLinks(digest, contract, relation, entry.linkUrl),
  };
}

/** `2 steps overdue, 1 due today, 3 due soon, dates needed, 2 to-dos` */
function tallyOf(entries: DigestEntry[]): string {
  const tasks = entries.flatMap(({ steps, now }) => steps.map((step) => taskOf(step, now)));
  const todos = entries.flatMap((entry) => entry.todos).length;
  return Object.entries({ overdue: 'overdue', today: 'due today', soon: 'due soon' })
    .map(([urgency, words]) => ({ words, count: tasks.filter((task) => task.urgency === urgency).length }))
    .filter(({ count }) => count > 0)
    .map(({ count, words }, index) => `${index === 0 ? counted(count, 'step') : count} ${words}`)
    .concat(entries.some(isPressing) ? ['dates needed'] : [])
    .concat(todos > 0 ? [counted(todos, 'to-do')] : [])
    .join(', ');
}

/** Holds no comment, no note, no price and nobody else's address. */
export function digestWording(digest: Digest): Letter {
  const { entries, omitted } = digest;
  const tally = tallyOf(entries);
  const only = entries.length === 1 ? entries[0]?.contract : undefined;
  const blocks = entries.map((entry) => contractBlock(digest, entry));
  if (omitted > 0) {
    const text = `Steps are also due on ${counted(omitted, 'more contract')}, which did not fit in this e-mail.`;
    blocks.unshift({ type: 'paragraph', text });
  }
  const agents = new Set(entries.map(({ contract }) => contract.agent.email));
  const isOwn = entries.some(({ relation }) => relation === 'agent');
  return {
    subject: `${only ? formatStreet(only.property) : counted(entries.length, 'contract')}: ${tally}`,
    heading: tally.charAt(0).toUpperCase() + tally.slice(1),
    blocks: [
      { type: 'paragraph', text: `Your reminders for ${formatDay(digest.day)}.` },
      ...(entries.length > LONG_DIGEST ? [WIRE_FRAUD, ...blocks] : [...blocks, WIRE_FRAUD]),
    ],
    footer: `You get this e-mail, at most once a day, because you are named on ${only ? 'this contract' : 'these contracts'}.`,
    replyTo: agents.size === 1 && !isOwn ? [...agents][0] : undefined,
    unsubscribeUrl: unsubscribeUrl(digest),
    about: entries.map(({ contract }) => contract.id),
  };
}
