import { removeMember } from '#domain/brokerages/membership.ts';
import { accept } from '#domain/decision.ts';
import { memberOf } from '#domain/teams/roster.ts';
import { type AffiliationDependencies, affiliationOf } from '#projections/brokerages/affiliation.ts';
import { agentsOnFile } from '#projections/brokerages/files.ts';
import { membersOfSeveral } from '#projections/brokerages/members-view.ts';
import type { Job } from '#projections/runner/job.ts';

/**
 * Under 0.1.0 one person could join two brokerages at once. They saw only one, and the other would have got their
 * contracts once they left it. This ends the one that they did not see, unless it needs them as its last broker.
 */
export function secondMembershipsJob(deps: AffiliationDependencies): Job {
  const { db, brokerages } = deps;
  return {
    name: 'second-memberships',
    everyMs: 3_600_000,
    async run(): Promise<void> {
      for (const { email, ids } of await membersOfSeveral(db)) {
        const { own } = await affiliationOf(deps, email);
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
