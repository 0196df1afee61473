import { type Brokerage, isBrokerOf } from '#domain/brokerage/brokerage.ts';
import { NOT_ITS_BROKER } from '#domain/brokerage/membership.ts';
import { affiliationOf } from '#projections/brokerages/brokerages-of.ts';
import { RequestRefused } from '../http/refusals.ts';
import type { Services } from '../services.ts';

/** The brokerage that the caller is a broker of. No request names one, so none can reach another's. */
export async function ownBrokerage(services: Services, email: string): Promise<Brokerage> {
  const { own } = await affiliationOf(services, email);
  if (!own || !isBrokerOf(own, email)) throw new RequestRefused(NOT_ITS_BROKER);
  return own;
}
