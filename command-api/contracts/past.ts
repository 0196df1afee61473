import { z } from 'zod';
import type { Contract } from '#domain/contracts/contract.ts';
import { refuse } from '#domain/decision.ts';
import { instant } from '#domain/input/date.ts';
import type { Contracts } from '#event-store/repositories.ts';
import type { Moment } from '#projections/contracts/past-versions.ts';
import { contractAt } from '#projections/contracts/past-versions.ts';
import { RequestRefused } from '#workers/errors.ts';

const VERSION = 'version must be a whole number, from 1';

export const momentQuery = {
  version: z.coerce.number(VERSION).int(VERSION).min(1, VERSION).optional(),
  as_of: instant('as_of').optional(),
};

/** Like `contractAt`, but throws "not found" instead of returning null. */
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
