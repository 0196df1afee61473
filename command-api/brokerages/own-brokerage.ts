import { type Brokerage, isBrokerOf } from '#domain/brokerages/brokerage.ts';
import { NOT_ITS_BROKER } from '#domain/brokerages/membership.ts';
import { affiliationOf } from '#projections/brokerages/affiliation.ts';
import type { Services } from '../dependencies.ts';
import { RequestRefused } from '../http/refusals.ts';

/** The brokerage that the caller is a broker of. No request names one, so none can reach another's. */
export async function ownBrokerage(services: Services, email: string): Promise<Brokerage> {
  const { own } = await affiliationOf(services, email);
  if (!own || !isBrokerOf(own, email)) throw new RequestRefused(NOT_ITS_BROKER);
  return own;
}
