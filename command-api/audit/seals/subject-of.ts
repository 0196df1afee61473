import type { Subject } from '#domain/audit/seals/seal.ts';
import { NOT_ITS_BROKER } from '#domain/brokerages/membership.ts';
import { isBrokerOf } from '#domain/teams/roster.ts';
import { affiliationOf } from '#projections/brokerages/affiliation.ts';
import { ofAgent, ofBrokerage } from '#workers/audit/seals/subject.ts';
import { RequestRefused } from '#workers/errors.ts';
import type { Dependencies } from '../../dependencies.ts';

/** A broker's seals are the brokerage's. Someone with no brokerage has their own, and other members have none. */
export async function subjectOf(deps: Dependencies, email: string): Promise<Subject> {
  const { own } = await affiliationOf(deps, email);
  if (!own) return ofAgent(email);
  if (!isBrokerOf(own, email)) throw new RequestRefused(NOT_ITS_BROKER);
  return ofBrokerage(own);
}
