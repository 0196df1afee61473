import type { Instant } from '#domain/calendar/dates.ts';
import type { ActivityEvent } from '#domain/contracts/activity/activity.ts';
import { isShownTo } from '#domain/contracts/activity/todo.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import type { Right } from '#domain/contracts/rights.ts';
import { refuse } from '#domain/decision.ts';
import type { HistoryEntry } from '#domain/history/entry.ts';
import { historyOf } from '#domain/history/history.ts';
import type { StoredEvent } from '#event-store/event-store.ts';
import { faultsIn, inLogOrder, type Witness } from '#event-store/faults.ts';
import { UnreadableStream } from '#event-store/repository.ts';
import { eventsOf } from '#event-store/streams.ts';
import { RequestRefused } from '#workers/errors.ts';
import { type HistoryCheck, historyEntry } from './schemas.ts';

export interface Stream {
  name: string;
  events: StoredEvent[];
  witnesses: Witness[];
}

/** A contract's two streams, read directly from the log. */
export interface Streams {
  contract: Stream;
  activity: Stream;
}

/** The streams as read at one instant, for someone with these rights on the contract. */
export interface History {
  streams: Streams;
  rights: readonly Right[];
  at: Instant;
}

export const faultsOf = ({ name, events, witnesses }: Stream, where: string): string[] =>
  faultsIn(name, inLogOrder(events), witnesses).map(({ problem }) => `In ${where}, ${problem}.`);

export function checkHistory({ streams: { contract, activity }, at }: History): HistoryCheck {
  const faults = [
    ...faultsOf(contract, "the contract's changes"),
    ...faultsOf(activity, 'its reminders and exports'),
  ];
  return {
    intact: faults.length === 0,
    checked_at: at,
    events: contract.events.length + activity.events.length,
    last_hash: contract.events.at(-1)?.hash ?? '',
    faults,
  };
}

/** Runs `read` on the history's events, and blames its failure on an alteration if there is one. */
export function unlessAltered<Value>(history: History, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    const [fault] = checkHistory(history).faults;
    if (!fault) throw new UnreadableStream(error);
    throw new RequestRefused(refuse('conflict', `This history was altered, and cannot be read. ${fault}`));
  }
}

/** The entries that its reader may see. */
export function entriesOf(history: History): HistoryEntry[] {
  const { streams, rights } = history;
  return unlessAltered(history, () => {
    const entries = historyOf(
      eventsOf<ContractEvent>(streams.contract.events),
      eventsOf<ActivityEvent>(streams.activity.events),
    );
    // An altered event may fold, and yet produce a value that the response schema rejects.
    return entries.filter((entry) => isShownTo(rights, entry)).map((entry) => historyEntry.parse(entry));
  });
}
