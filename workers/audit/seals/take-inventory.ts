import pLimit from 'p-limit';
import type {
  End,
  Finding,
  Inventory,
  NamedContract,
  SealedContract,
  SealFault,
  Statement,
  Subject,
} from '#domain/audit/seals/seal.ts';
import { faultOf } from '#event-store/chain.ts';
import type { EventStore, StoredEvent } from '#event-store/event-store.ts';
import { inLogOrder, type Witness } from '#event-store/faults.ts';
import { giveWay } from '#event-store/give-way.ts';
import { listedContracts } from '#projections/audit/seals/listed-contracts.ts';
import type { Database } from '#projections/database.ts';
import { listSetAside } from '#projections/runner/set-aside/set-aside.ts';
import { disputedEnds, recordDisputedEnds } from '#projections/runner/stream-ends/disputed-ends.ts';
import { asWitness, endsOf } from '#projections/runner/stream-ends/stream-ends-view.ts';
import { about, backdatedContract, backdatedIn, damageIn, type Problem, sealAsWitness } from './compare.ts';
import { belongsTo, ownStreamsOf, type SealedStream, streamsOf } from './subject.ts';

const READS_AT_ONCE = 4;
const CONTRADICTIONS: Finding['kind'][] = ['altered', 'cut-short', 'removed'];

interface Sources {
  db: Database;
  store: EventStore;
}

interface Surveyed {
  end: End | null;
  /** The events from the previous seal's end on. */
  tail: StoredEvent[];
  problems: Problem[];
}

const holds = (events: readonly StoredEvent[], { version, hash }: Omit<Witness, 'source'>): boolean =>
  events.some((event) => event.version === version && event.hash === hash);

/** Whether a stream's last events are chained to each other, and hold all that the witnesses remember. */
function isSound(tail: readonly StoredEvent[], witnesses: readonly Witness[]): boolean {
  const [first] = tail;
  const start = first && first.version > 1 && { version: first.version - 1, hash: first.previousHash ?? '' };
  return (
    tail.every((event, index) => !faultOf(event, tail[index - 1] ?? (start || undefined))) &&
    witnesses.every((witness) => holds(tail, witness))
  );
}

/**
 * Makes the function that finds where a stream ends. It reads the last event, and those since the previous
 * seal. It reads a whole stream only to say what is wrong with it.
 */
async function surveyorOf(
  { db, store }: Sources,
  streams: readonly SealedStream[],
  previous: Statement | undefined,
): Promise<(stream: SealedStream, sealed: End | null | undefined) => Promise<Surveyed>> {
  const ends = await endsOf(
    db,
    streams.map(({ name }) => name),
  );
  const inViews = new Map(ends.map((end) => [end.stream, end]));
  const known = [...(await listSetAside(db)), ...(await disputedEnds(db))];
  const damaged = new Set(known.map(({ stream }) => stream));

  return async (stream, sealed) => {
    const inView = inViews.get(stream.name);
    const witnesses = [...sealAsWitness(sealed), ...(inView ? [asWitness(inView)] : [])];
    const from = previous && !sealed ? 1 : Math.min(...witnesses.map(({ version }) => version));
    const tail = await store.readStream(stream.name, witnesses.length > 0 ? from - 1 : 0);
    const problems = isSound(tail, witnesses)
      ? []
      : damageIn(stream, inLogOrder(await store.readStream(stream.name)), witnesses);
    // From then on the History page, `verify` and the health check show it too.
    if (sealed && !holds(tail, sealed)) await recordDisputedEnds(db, [{ ...sealed, stream: stream.name }]);
    if (damaged.has(stream.name))
      problems.push({ kind: 'damaged', problem: `The server knows of damage to ${stream.place}.` });
    const last = tail.at(-1) ?? inView;
    return { end: last ? { version: last.version, hash: last.hash } : null, tail, problems };
  };
}

/**
 * What a stream once contradicted stays in every later seal, or sealing twice would wash it out. Known damage
 * is found anew each time, for as long as it lasts.
 */
function withEarlierFaults(found: Finding[], number: number, previous: Statement | undefined): SealFault[] {
  const keyOf = ({ contract, problem }: Finding): string => `${contract?.contract_id} ${problem}`;
  const current = new Set(found.map(keyOf));
  const kept = (previous?.faults ?? []).filter(
    (fault) => fault.kind !== 'damaged' || current.has(keyOf(fault)),
  );
  const known = new Set(kept.map(keyOf));
  const fresh = found.filter((finding) => !known.has(keyOf(finding)));
  const faults = [...fresh.map((finding) => ({ ...finding, found_in: number })), ...kept];
  // Where a seal has said what is wrong, "damaged" would add nothing.
  const explained = new Set(
    faults.flatMap(({ kind, contract }) => (CONTRADICTIONS.includes(kind) ? [contract?.contract_id] : [])),
  );
  return faults.filter(({ kind, contract }) => kind !== 'damaged' || !explained.has(contract?.contract_id));
}

export interface NextSeal {
  subject: Subject;
  number: number;
  previous: Statement | undefined;
  /** What is already known to be wrong. */
  findings: Finding[];
}

/** Where each of a subject's streams ends, and how any of them contradicts the previous seal. */
export async function takeInventory(
  sources: Sources,
  { subject, number, previous, findings: given }: NextSeal,
): Promise<Inventory> {
  const listed = await listedContracts(sources.db, subject);
  const before = new Map(previous?.contracts.map((contract) => [contract.contract_id, contract]));
  const all = [...new Map<string, NamedContract>([...before, ...listed]).values()];
  const own = ownStreamsOf(subject);
  const ofContracts = all.flatMap(({ contract_id }) => Object.values(streamsOf(contract_id)));
  const survey = await surveyorOf(sources, [...own, ...ofContracts], previous);

  async function surveySealed(stream: SealedStream, end: End | null | undefined): Promise<Surveyed> {
    const surveyed = await survey(stream, end);
    if (previous) surveyed.problems.push(...backdatedIn(stream, surveyed.tail, end, previous.sealed_at));
    return surveyed;
  }

  async function surveyContract(named: NamedContract): Promise<[SealedContract | undefined, Finding[]]> {
    await giveWay();
    const { contract_id, file_number, address } = named;
    const sealed = before.get(contract_id);
    const streams = streamsOf(contract_id);
    const surveyPart = sealed ? surveySealed : survey;
    const events = await surveyPart(streams.events, sealed?.events);
    const activity = await surveyPart(streams.activity, sealed?.activity);
    const added = previous && !sealed ? backdatedContract(previous, events.tail) : [];
    // Only its own events can take a contract out of the seals. A missing row in a view cannot.
    const stays = listed.has(contract_id) || (events.end && belongsTo(subject, events.tail) !== false);
    return [
      stays ? { contract_id, file_number, address, events: events.end, activity: activity.end } : undefined,
      about(named, [...events.problems, ...activity.problems, ...added]),
    ];
  }

  const surveyed = await pLimit(READS_AT_ONCE).map(all, surveyContract);
  const findings = [...given, ...surveyed.flatMap(([, found]) => found)];
  const streams: Inventory['streams'] = {};
  for (const stream of own) {
    const { end, problems } = await surveySealed(stream, previous?.streams[stream.name]);
    if (end) streams[stream.name] = end;
    findings.push(...about(null, problems));
  }
  return {
    contracts: surveyed.flatMap(([contract]) => contract ?? []),
    streams,
    faults: withEarlierFaults(findings, number, previous),
  };
}
