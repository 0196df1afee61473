import { sealChainAggregate } from '#domain/audit/seals/chain.ts';
import type { End, Inventory, Subject } from '#domain/audit/seals/seal.ts';
import { addDays, type CalendarDate, type Instant } from '#domain/calendar/dates.ts';
import type { StoredEvent } from '#event-store/event-store.ts';
import { createRepository } from '#event-store/repository.ts';
import { listedContracts } from '#projections/audit/seals/listed-contracts.ts';
import { affiliationOf } from '#projections/brokerages/affiliation.ts';
import { issueSeal, type SealDependencies } from '#workers/audit/seals/issue-seal.ts';
import { belongsTo, ofBrokerage, ownStreamsOf, streamsOf } from '#workers/audit/seals/subject.ts';
import { unlessRefused } from '#workers/errors.ts';
import { BROKER } from './brokerage-people.ts';
import { during } from './commands.ts';

const DAYS_SEALED = 4;

function endOf(events: readonly StoredEvent[]): End | null {
  const last = events.at(-1);
  return last ? { version: last.version, hash: last.hash } : null;
}

/** The demo's deals are played one by one and not day by day, so a past day's ends must be looked up. */
async function inventoryAt(
  { db, store }: SealDependencies,
  subject: Subject,
  at: Instant,
): Promise<Inventory> {
  const read = async (stream: string): Promise<StoredEvent[]> =>
    (await store.readStream(stream)).filter(({ recordedAt }) => recordedAt < at);
  const inventory: Inventory = { contracts: [], streams: {}, faults: [] };
  for (const contract of (await listedContracts(db, subject)).values()) {
    const streams = streamsOf(contract.contract_id);
    const [events, activity] = [await read(streams.events.name), await read(streams.activity.name)];
    if (belongsTo(subject, events))
      inventory.contracts.push({ ...contract, events: endOf(events), activity: endOf(activity) });
  }
  for (const { name } of ownStreamsOf(subject)) {
    const end = endOf(await read(name));
    if (end) inventory.streams[name] = end;
  }
  return inventory;
}

/** The brokerage's seals of the last few days. Run it last: any event staged later would be backdated. */
export async function seedSeals(deps: SealDependencies, today: CalendarDate): Promise<void> {
  const { own } = await affiliationOf(deps, BROKER.email);
  if (!own) throw new Error('The demo has no brokerage.');
  const subject = ofBrokerage(own);
  let previous: string | null = null;
  for (let number = 1; number <= DAYS_SEALED; number++) {
    const sealed_at = during(addDays(today, number - 1 - DAYS_SEALED), '01:05');
    const seals = createRepository(deps.store, sealChainAggregate, () => sealed_at);
    const statement = {
      subject,
      number,
      sealed_at,
      previous,
      ...(await inventoryAt(deps, subject, sealed_at)),
    };
    unlessRefused(await issueSeal({ ...deps, seals }, statement, { actor: { kind: 'system' } }));
    previous = (await seals.load(subject.id)).seals.at(-1)?.hash ?? null;
  }
}
