import { sql } from 'kysely';
import { memberOf } from '#domain/brokerages/brokerage.ts';
import { removeMember } from '#domain/brokerages/membership.ts';
import { accept } from '#domain/decision.ts';
import { type AffiliationParts, affiliationOf, agentsOnFile } from '#projections/brokerages/affiliation.ts';
import type { Job } from '#projections/runner/job.ts';

/**
 * Under 0.1.0 one person could join two brokerages at once. They saw only one, and the other would have got their
 * contracts once they left it. This ends the one that they did not see, unless it needs them as its last broker.
 */
export function secondMembershipsJob(parts: AffiliationParts): Job {
  const { db, brokerages } = parts;
  return {
    name: 'second-memberships',
    everyMs: 3_600_000,
    async run(): Promise<void> {
      const { rows } = await sql<{ email: string; ids: string[] }>`
        select email, array_agg(brokerage_id::text) as ids from brokerage_members where joined
        group by email having count(*) > 1`.execute(db);
      for (const { email, ids } of rows) {
        const { own } = await affiliationOf(parts, email);
        for (const id of ids.filter((each) => own && each !== own.id)) {
          const hasFiles = (await agentsOnFile(db, id)).length > 0;
          await brokerages.execute(id, {
            actor: { kind: 'system' },
            decide: (brokerage) =>
              brokerage && memberOf(brokerage, email)
                ? removeMember(brokerage, email, email, hasFiles)
                : accept(),
          });
        }
      }
    },
  };
}
