import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import { exportAsWitness } from '#command-api/history/read-history.ts';
import type { RegisterEvent } from '#domain/brokerages/register.ts';
import { activityAggregate } from '#domain/contracts/activity/activity.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { faultOf, isAsSealed } from '#event-store/chain.ts';
import { LOG_START, type Position, type StoredEvent } from '#event-store/event-store.ts';
import { faultsIn, inLogOrder, type Witness } from '#event-store/faults.ts';
import { giveWay } from '#event-store/give-way.ts';
import { shareOf } from '#event-store/read-in-order.ts';
import { eventsOf, parseStream, streamName } from '#event-store/streams.ts';
import { hasTable } from '#projections/database.ts';
import type { OnProgress } from '#projections/runner/progress.ts';
import { listSetAside } from '#projections/runner/set-aside/set-aside.ts';
import { disputedEnds } from '#projections/runner/stream-ends/disputed-ends.ts';
import {
  asWitness,
  type StreamEnd,
  streamEndsAfter,
  streamEndsView,
} from '#projections/runner/stream-ends/stream-ends-view.ts';
import { trackDocuments } from './held-content.ts';
import type { Log } from './open-log.ts';
import { documentFaults } from './verify-documents.ts';

const PAGE_SIZE = 500;

export interface VerifyOptions {
  onFault(line: string): void;
  onProgress?: OnProgress;
  signal?: AbortSignal;
  /** How many streams' last events are cached. An evicted one is read again. */
  remembered?: number;
}

export interface Verified {
  events: number;
  streams: number;
  documents: number;
  /** Whether the views' record of where each stream ends was there to compare with. */
  comparedEnds: boolean;
  damagedStreams: string[];
  /** The disputed ends that were checked against the log. */
  disputed: StreamEnd[];
}

type ChainTip = Pick<StoredEvent, 'version' | 'hash' | 'position'>;

/** Evidence about a contract's stream in another stream's event, which survives the contract's removal. */
function evidenceIn(event: StoredEvent): { stream: string; witness: Witness } | undefined {
  const { category, id } = parseStream(event.stream);
  if (category === activityAggregate.category && isAsSealed(event)) {
    const [witness = { source: 'its reminders', version: 1 }] = exportAsWitness(event);
    return { stream: streamName(contractAggregate, id), witness };
  }
  const [issued] = eventsOf<RegisterEvent>([event]);
  if (issued?.type !== 'FileNumberIssued' || !isAsSealed(event) || !issued.data) return undefined;
  const source = `the brokerage's register (file number ${issued.data.fileNumber})`;
  return { stream: streamName(contractAggregate, issued.data.contractId), witness: { source, version: 1 } };
}

async function viewsCheckpoint({ db }: Log): Promise<{ log: string; position: Position } | undefined> {
  if (!(await hasTable(db, 'view_checkpoint'))) return undefined;
  const { rows } = await sql<{ log: string; position: Position }>`
    select log, position from view_checkpoint where position <> ${LOG_START}`.execute(db);
  return rows[0];
}

/**
 * Scans the log page by page, then checks it against the views and the documents. The scan only flags suspect
 * streams. Each of those is then read whole, to identify the faulty events.
 */
export async function verifyLog(log: Log, options: VerifyOptions): Promise<Verified> {
  const { db, store } = log;
  const { onFault, onProgress, signal, remembered = 50_000 } = options;
  const tips = new LRUCache<string, ChainTip>({ max: remembered });
  const suspects = new Map<string, Witness[]>();
  const suspect = (stream: string, ...witnesses: Witness[]): void =>
    void suspects.set(stream, [...(suspects.get(stream) ?? []), ...witnesses]);

  async function tipAt(stream: string, version: number): Promise<ChainTip | undefined> {
    const last = tips.get(stream);
    if (last?.version === version) return last;
    const [event] = await store.readStream(stream, version - 1);
    return event?.version === version ? event : undefined;
  }

  async function follows(event: StoredEvent): Promise<boolean> {
    const { stream, version, position } = event;
    const previous = tips.get(stream) ?? (version > 1 ? await tipAt(stream, version - 1) : undefined);
    return !faultOf(event, previous) && (previous?.position ?? LOG_START) < position;
  }

  async function hear(stream: string, witness: Witness): Promise<void> {
    if (witness.hash === undefined && tips.has(stream)) return;
    const link = await tipAt(stream, witness.version);
    if (!link || link.hash !== (witness.hash ?? link.hash)) suspect(stream, witness);
  }

  const checkpoint = await viewsCheckpoint(log);
  const head = await store.head();
  const holdings = trackDocuments();
  const counts = { events: 0, streams: 0 };
  for (let position = LOG_START; position < head; ) {
    signal?.throwIfAborted();
    const page = await store.readAll(position, PAGE_SIZE);
    if (page.events.length === 0) break;
    for (const event of page.events) {
      await giveWay();
      const { stream, version, hash } = event;
      if (!suspects.has(stream) && !(await follows(event))) suspect(stream);
      tips.set(stream, { version, hash, position: event.position });
      const testimony = evidenceIn(event);
      if (testimony) await hear(testimony.stream, testimony.witness);
      if (version === 1) counts.streams++;
    }
    holdings.see(page.events);
    position = page.position;
    counts.events += page.events.length;
    onProgress?.({ events: counts.events, share: shareOf(position, head) });
  }

  const isOtherLog = checkpoint !== undefined && checkpoint.log !== (await store.identity());
  const comparedEnds = !isOtherLog && (await hasTable(db, streamEndsView.name));
  for (let after = ''; comparedEnds; ) {
    signal?.throwIfAborted();
    const ends = await streamEndsAfter(db, after, PAGE_SIZE);
    for (const end of ends) await hear(end.stream, asWitness(end));
    const last = ends.at(-1);
    if (!last) break;
    after = last.stream;
  }

  // The database may be one that an earlier release left, with neither table.
  const disputed = (await hasTable(db, 'disputed_ends')) ? await disputedEnds(db) : [];
  for (const end of disputed) await hear(end.stream, asWitness(end));
  const setAside = (await hasTable(db, 'set_aside_streams')) ? await listSetAside(db) : [];

  for (const [stream, witnesses] of suspects) {
    const events = inLogOrder(await store.readStream(stream));
    const faults = faultsIn(
      stream,
      events,
      witnesses.sort((one, other) => other.version - one.version),
    );
    for (const { problem } of faults) onFault(`${stream}: ${problem}.`);
    if (faults.length === 0) onFault(`${stream}: the log and the stream itself give different events.`);
  }
  for (const { stream } of setAside.filter((each) => !suspects.has(each.stream)))
    onFault(`${stream}: it cannot be read, and was set aside.`);
  if (isOtherLog)
    onFault('The views were built from another log: it was replaced, or EVENTSTORE_URL is wrong.');
  else if (checkpoint && checkpoint.position > head)
    onFault('The log ends before the last event that the views have seen.');
  const held = holdings.held();
  for await (const line of documentFaults(held.values(), log, signal)) onFault(line);
  return { ...counts, documents: held.size, comparedEnds, damagedStreams: [...suspects.keys()], disputed };
}
