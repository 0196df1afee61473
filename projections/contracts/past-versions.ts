import { fold } from '#domain/aggregate.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { Contracts } from '#event-store/repositories.ts';

/** The contract as of a version or an instant, or null if it or that version did not exist yet. */
export async function contractAt(
  contracts: Contracts,
  current: Contract,
  { version = current.version, asOf }: Moment,
): Promise<Contract | null> {
  if (version > current.version) return null;
  if (version === current.version && asOf === undefined) return current;
  const events = await contracts.events(current.id);
  return fold(
    contractAggregate,
    events.filter((event) => event.version <= version && event.recordedAt <= (asOf ?? event.recordedAt)),
  );
}

export interface Moment {
  version?: number | undefined;
  asOf?: Instant | undefined;
}

/** The contract's state after each command, up to `current`. */
export async function versionsOf(contracts: Contracts, current: Contract): Promise<Contract[]> {
  const events = (await contracts.events(current.id)).slice(0, current.version);
  let contract: Contract | null = null;
  return events.flatMap((event, index) => {
    contract = fold(contractAggregate, [event], contract);
    return contract && events[index + 1]?.commandId !== event.commandId ? [contract] : [];
  });
}
