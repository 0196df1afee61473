import { removeMember } from '#domain/brokerages/membership.ts';
import { accept } from '#domain/decision.ts';
import { memberOf } from '#domain/teams/roster.ts';
import { type AffiliationDependencies, affiliationOf } from '#projections/brokerages/affiliation.ts';
import { agentsOnFile } from '#projections/brokerages/files.ts';
import { membersOfSeveral } from '#projections/brokerages/members-view.ts';
import type { Job } from '#projections/runner/job.ts';

/**
 * In 0.1.0 a person could join two brokerages but saw only one. On leaving it, their contracts would have
 * gone to the other. This job ends the hidden membership, unless they are that brokerage's last broker.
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
