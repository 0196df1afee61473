import { type CalendarDate, daysBetween } from '#domain/calendar/dates.ts';
import { formatDay, formatTime } from '#domain/calendar/format.ts';
import type { WallClock } from '#domain/calendar/wall-clock.ts';
import { type Contract, closingDateOf } from '#domain/contract/contract.ts';
import { isOverdue } from '#domain/contract/progress.ts';
import { may, type Relation } from '#domain/contract/rights.ts';
import type { Step } from '#domain/contract/step.ts';
import { formatLocality, formatStreet } from '#domain/places/address.ts';
import type { Block, Letter, Task } from '../mail/letter.ts';

export interface DigestEntry {
  contract: Contract;
  agentName: string | null;
  relation: Relation;
  /** At the property. */
  now: WallClock;
  steps: Step[];
}

export interface Digest {
  day: CalendarDate;
  entries: DigestEntry[];
  /** How many more contracts have something due than one mail can hold. */
  omitted: number;
  publicUrl: string;
  token: string;
}

const WIRE_FRAUD: Block = {
  type: 'warning',
  title: 'Beware of wire fraud',
  text:
    'Closing Countdown never sends wiring instructions and never asks for money. Before you wire funds, ' +
    'call your title company or agent on a number you already know. Never use one from an e-mail.',
};

/** Past this many contracts a mail client may clip the message, so the warning goes first. */
const LONG_DIGEST = 10;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

function taskOf({ title, status, dueDate, dueTime }: Step, now: WallClock): Task {
  const days = daysBetween(now.date, dueDate);
  const day = dueTime ? `${formatDay(dueDate)}, ${formatTime(dueTime)} at the property` : formatDay(dueDate);
  if (isOverdue({ status, due_date: dueDate, due_time: dueTime }, now)) {
    return {
      title,
      urgency: 'overdue',
      due: `Overdue${days < 0 ? ` by ${counted(-days, 'day')}` : ''} · ${day}`,
    };
  }
  if (days === 0) return { title, urgency: 'today', due: `Due today · ${day}` };
  return { title, urgency: 'soon', due: `Due ${days === 1 ? 'tomorrow' : `in ${days} days`} · ${day}` };
}

function countdownOf({ contract, now }: DigestEntry): string {
  const closing = closingDateOf(contract);
  const days = daysBetween(now.date, closing);
  if (days < 0) return `Closing was set for ${formatDay(closing)}`;
  return days === 0 ? 'Closing is today' : `${counted(days, 'day')} to closing on ${formatDay(closing)}`;
}

function linkTo({ publicUrl }: Digest, path: string, query: Record<string, string> = {}): string {
  return Object.assign(new URL(path, publicUrl), { search: String(new URLSearchParams(query)) }).href;
}

function contractBlock(digest: Digest, entry: DigestEntry): Block {
  const { contract, agentName, relation } = entry;
  const query = { token: digest.token, contract_id: contract.id };
  // Anyone can type any name. Only the address has been proved, so it alone is called verified.
  const agent = `Agent: ${agentName ? `${agentName}, ` : ''}${contract.agent.email} (verified address)`;
  return {
    type: 'tasks',
    heading: formatStreet(contract.property),
    lines: [
      `${formatLocality(contract.property)} · ${countdownOf(entry)}`,
      ...(relation === 'agent' ? [] : [agent]),
    ],
    tasks: entry.steps.map((step) => taskOf(step, entry.now)),
    button: { label: 'Open this contract', url: linkTo(digest, `/contract-details/${contract.id}`) },
    links: [
      { label: 'Stop for this contract', url: linkTo(digest, '/reminders/stop', query) },
      ...(may(relation, 'internal')
        ? []
        : [{ label: 'This is not me', url: linkTo(digest, '/reminders/not-me', query) }]),
    ],
  };
}

/** `2 steps overdue, 1 due today, 3 due soon` */
function tallyOf(entries: DigestEntry[]): string {
  const tasks = entries.flatMap(({ steps, now }) => steps.map((step) => taskOf(step, now)));
  return Object.entries({ overdue: 'overdue', today: 'due today', soon: 'due soon' })
    .map(([urgency, words]) => ({ words, count: tasks.filter((task) => task.urgency === urgency).length }))
    .filter(({ count }) => count > 0)
    .map(({ count, words }, index) => `${index === 0 ? counted(count, 'step') : count} ${words}`)
    .join(', ');
}

/** Holds no comment, no note, no price and nobody else's address. */
export function digestLetter(digest: Digest): Letter {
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
    heading: tally,
    blocks: [
      { type: 'paragraph', text: `Your reminders for ${formatDay(digest.day)}.` },
      ...(entries.length > LONG_DIGEST ? [WIRE_FRAUD, ...blocks] : [...blocks, WIRE_FRAUD]),
    ],
    footer: `You get this e-mail, at most once a day, because you are named on ${only ? 'this contract' : 'these contracts'}.`,
    replyTo: agents.size === 1 && !isOwn ? [...agents][0] : undefined,
    unsubscribeUrl: linkTo(digest, '/reminders/unsubscribe', { token: digest.token }),
    about: entries.map(({ contract }) => contract.id),
  };
}
