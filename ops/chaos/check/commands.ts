import type { ContractEvent } from '#domain/contracts/events.ts';
import type { SealedEvent } from '#event-store/event-store.ts';
import { eventsByStream, eventsOf, parseStream } from '#event-store/streams.ts';
import { type Entry, type Ledger, MARK } from '../load/ledger.ts';
import { grouped } from './grouped.ts';
import { type Breach, breach } from './guarantees.ts';

/** The newest mark, since a text about an appointment also names its contract's street. */
export const markIn = (data: unknown): string | undefined =>
  [...JSON.stringify(data).matchAll(MARK)].sort((one, other) => Number(other[1]) - Number(one[1]))[0]?.[0];

/** A worker records these later, and they repeat their command's words. */
const OF_DELIVERY = /^(Message|AppointmentNotice)(Sent|Failed)$/;

export const eventsByMark = (log: readonly SealedEvent[]): Map<string, SealedEvent[]> =>
  grouped(log, ({ type, data }) => (OF_DELIVERY.test(type) ? undefined : markIn(data)));

const placeOf = ({ type, stream, version }: SealedEvent): string => `${type} at ${stream} version ${version}`;

function checkReceipts(
  { receipts, statuses }: Entry,
  first: SealedEvent,
  stream: SealedEvent[],
): string | undefined {
  const applied = stream.findLast(({ commandId }) => commandId === first.commandId) ?? first;
  const versions = [undefined, applied.version];
  const wrong = receipts.find(
    ({ contractId, version, id = '' }) =>
      contractId !== parseStream(first.stream).id ||
      !versions.includes(version) ||
      !JSON.stringify(first.data).includes(id),
  );
  if (wrong)
    return `was told ${wrong.contractId} version ${wrong.version}, and the log has ${placeOf(applied)}`;
  if (new Set(receipts.map(({ version }) => version)).size > 1)
    return `was told the versions ${receipts.map(({ version }) => version).join(' and ')}`;
  const afterwards = statuses.slice(statuses.findIndex((status) => status === 200 || status === 201));
  if (receipts.length > 0 && afterwards.some((status) => status >= 400 && status < 429))
    return 'was refused when repeated';
  return undefined;
}

/** Compares what each client was told with the log. */
export function checkCommands(entries: readonly Entry[], log: readonly SealedEvent[]): Breach[] {
  const marked = eventsByMark(log);
  const streams = eventsByStream(log);
  return entries.flatMap((entry) => {
    const name = `${entry.kind} ${entry.mark} (answered ${entry.statuses.join(', ')})`;
    const found = marked.get(entry.mark) ?? [];
    const [first] = found;
    const places = found.map(placeOf).join(', ');
    if (!first) return entry.outcome === 'acknowledged' ? breach('lost', `${name} is not in the log`) : [];
    if (entry.outcome === 'refused') return breach('refused', `${name} is in the log: ${places}`);
    if (
      found
        .map(({ type }) => type)
        .sort()
        .join() !== entry.events.toSorted().join()
    )
      return breach('twice', `${name} should be ${entry.events.join(' and ')}, and is ${places}`);
    const wrong = checkReceipts(entry, first, streams.get(first.stream) ?? []);
    return wrong ? breach('receipts', `${name} ${wrong}`) : [];
  });
}

export function checkStatuses({ entries, reads }: Pick<Ledger, 'entries' | 'reads'>): Breach[] {
  return [
    ...entries.filter(({ statuses }) => statuses.includes(500)).map(({ kind, mark }) => `${kind} ${mark}`),
    ...reads.filter(({ status }) => status === 500).map(({ path }) => path),
  ].map((request) => breach('crashes', `${request} was answered 500`));
}

export function checkFileNumbers(log: readonly SealedEvent[]): Breach[] {
  const taken = new Set<string>();
  return [...eventsByStream(eventsOf<ContractEvent>(log))].flatMap(([stream, events]) => {
    if (!events.some(({ type }) => type === 'ContractFiled')) return [];
    const numbers = events.flatMap((event) =>
      event.type === 'FileNumberAssigned' ? event.data.fileNumber : [],
    );
    const [number] = numbers;
    if (number === undefined || numbers.length > 1)
      return breach('numbers', `${stream} has ${numbers.length} file numbers`);
    if (taken.has(number)) return breach('numbers', `${stream} has ${number}, as another contract does`);
    taken.add(number);
    return [];
  });
}
