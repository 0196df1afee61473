import { z } from 'zod';
import type { ActivityEvent } from '#domain/contracts/activity/activity.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { MINUTES_TO_UNDO } from '#domain/messages/drafts/automatic.ts';
import type { SealedEvent } from '#event-store/event-store.ts';
import { eventsOf, parseStream } from '#event-store/streams.ts';
import { MAX_EVENTS } from '#projections/daily-work/feed-steps.ts';
import type { Agent } from '../load/agents.ts';
import type { Ledger } from '../load/ledger.ts';
import { markIn } from './commands.ts';
import { type Breach, breach } from './guarantees.ts';

const readContract = z.object({ contract: z.object({ address: z.string(), earnest_money: z.number() }) });

export function checkReadings(readings: Ledger['readings']): Breach[] {
  return readings.flatMap(({ street, reply }) => {
    const { address, earnest_money } = readContract.safeParse(reply).data?.contract ?? {};
    if (address === street && earnest_money === 10_000) return [];
    return breach('readings', `The contract of ${street} gave ${JSON.stringify(reply).slice(0, 200)}`);
  });
}

export function checkKeys(keys: Ledger['keys'], log: readonly SealedEvent[]): Breach[] {
  const count = (type: string, id: string): number =>
    log.filter((event) => event.type === type && JSON.stringify(event.data).includes(id)).length;
  return keys.flatMap(({ id, before, after }) =>
    [
      before === 401 && 'was refused when new',
      after !== undefined && after >= 200 && after < 300 && 'worked after it was revoked',
      count('ApiKeyMade', id) !== 1 && 'is not in the log once',
      after !== undefined && count('ApiKeyRevoked', id) !== 1 && 'is not revoked in the log once',
    ].flatMap((fault) => (fault ? breach('keys', `The key ${id} ${fault}`) : [])),
  );
}

/** Each of these contracts had a step completed that calls for one message, which sends itself. */
export function checkDelayed(contractIds: readonly string[], log: readonly SealedEvent[]): Breach[] {
  return contractIds.flatMap((id) => {
    const own = eventsOf<ContractEvent | ActivityEvent>(
      log.filter(({ stream }) => parseStream(stream).id === id),
    );
    const written = own.filter(({ type }) => type === 'MessageWritten');
    const [message] = written;
    if (!message || written.length > 1) return breach('delayed', `${id} has ${written.length} messages`);
    const cause = own.findLast(({ type }) => type === 'StepStatusUpdated');
    const waited = Date.parse(message.recordedAt) - Date.parse(cause?.recordedAt ?? '');
    return waited >= MINUTES_TO_UNDO * 60_000
      ? []
      : breach('delayed', `The message of ${id} waited ${waited} ms`);
  });
}

const unfolded = (feed: string): string => feed.replaceAll('\r\n ', '');
const withoutStamps = (feed: string): string => feed.replace(/^DTSTAMP:.*$/gm, '');

/** `fresh` is the feed as given to a program with no tag. The agent's program has just fetched it twice. */
export function checkCalendar(
  { email, calendar }: Pick<Agent, 'email' | 'calendar'>,
  fresh: string,
  log: readonly SealedEvent[],
): Breach[] {
  const held = new Set(unfolded(calendar.text).match(/Mark\d+x/g));
  const lacking = eventsOf<ContractEvent>(log).flatMap(({ type, data }) =>
    type === 'ContractCreated' && data.agent.email === email && !held.has(markIn(data) ?? '') ? data.id : [],
  );
  const isFull = fresh.split('BEGIN:VEVENT').length > MAX_EVENTS;
  return [
    withoutStamps(calendar.text) !== withoutStamps(fresh) && 'was told that an outdated copy is current',
    calendar.statuses.at(-1) !== 304 && 'was sent an unchanged feed again',
    !isFull && lacking.length > 0 && `lacks ${lacking.length} contracts, such as ${lacking[0]}`,
  ].flatMap((fault) => (fault ? breach('calendars', `The calendar of ${email} ${fault}`) : []));
}
