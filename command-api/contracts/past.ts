import { z } from 'zod';
import { fold } from '#domain/aggregate.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { refuse } from '#domain/decision.ts';
import { instant } from '#domain/input/date.ts';
import type { Contracts } from '#event-store/repositories.ts';
import { RequestRefused } from '../http/refusals.ts';

export interface Moment {
  version?: number | undefined;
  asOf?: Instant | undefined;
}

/** The contract as it stood at a version or an instant, or null if it did not stand then. */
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

const VERSION = 'version must be a whole number, from 1';

/** The parameters of a read that can look at the past. */
export const momentQuery = {
  version: z.coerce.number(VERSION).int(VERSION).min(1, VERSION).optional(),
  as_of: instant('as_of').optional(),
};

/** As `contractAt`, but it refuses a moment that the contract did not have. */
export async function requireContractAt(
  contracts: Contracts,
  current: Contract,
  moment: Moment,
): Promise<Contract> {
  const then = await contractAt(contracts, current, moment);
  if (then) return then;
  const message = moment.asOf ? 'This contract had not been added yet' : 'This contract has no such version';
  throw new RequestRefused(refuse('not-found', message));
}

/** The contract as each command left it, up to `current`. */
export async function versionsOf(contracts: Contracts, current: Contract): Promise<Contract[]> {
  const events = (await contracts.events(current.id)).slice(0, current.version);
  let contract: Contract | null = null;
  return events.flatMap((event, index) => {
    contract = fold(contractAggregate, [event], contract);
    return contract && events[index + 1]?.commandId !== event.commandId ? [contract] : [];
  });
}
