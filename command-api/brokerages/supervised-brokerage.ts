import type { Brokerage } from '#domain/brokerages/brokerage.ts';
import { NOT_ITS_BROKER } from '#domain/brokerages/membership.ts';
import { isBrokerOf } from '#domain/teams/roster.ts';
import { affiliationOf } from '#projections/brokerages/affiliation.ts';
import { RequestRefused } from '#workers/errors.ts';
import type { Dependencies } from '../dependencies.ts';

/** The caller's brokerage, if they are its broker. Requests never name one, so cannot reach another. */
export async function supervisedBrokerage(deps: Dependencies, email: string): Promise<Brokerage> {
  const { own } = await affiliationOf(deps, email);
  if (!own || !isBrokerOf(own, email)) throw new RequestRefused(NOT_ITS_BROKER);
  return own;
}
