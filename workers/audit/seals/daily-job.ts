import pLimit from 'p-limit';
import { sealDayAt } from '#domain/audit/seals/chain.ts';
import type { Subject } from '#domain/audit/seals/seal.ts';
import { dateOfSealMadeAt } from '#domain/audit/seals/seal.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { unsealedOn } from '#projections/audit/seals/chains-view.ts';
import { affiliationOf } from '#projections/brokerages/affiliation.ts';
import type { Job } from '#projections/runner/job.ts';
import type { SealDependencies } from './issue-seal.ts';
import { sealRecords } from './seal-records.ts';
import { ofAgent, ofBrokerage } from './subject.ts';

const SEALS_AT_ONCE = 2;

export function dailySealJob(deps: SealDependencies): Job {
  /** An agent's own seal pauses while they belong to a brokerage. */
  async function subjectOf(id: string, agent: string | null): Promise<Subject | null> {
    if (agent) return (await affiliationOf(deps, agent)).own ? null : ofAgent(agent);
    const brokerage = await deps.brokerages.load(id);
    return brokerage && ofBrokerage(brokerage);
  }

  async function seal(id: string, agent: string | null): Promise<void> {
    const subject = await subjectOf(id, agent);
    if (subject) await sealRecords(deps, subject, { actor: { kind: 'system' } });
  }

  return {
    name: 'daily-seal',
    everyMs: 60_000,
    async run(stopping): Promise<void> {
      const failures: unknown[] = [];
      await pLimit(SEALS_AT_ONCE).map(
        await unsealedOn(deps.db, sealDayAt(dateOfSealMadeAt(deps.clock()))),
        async ({ id, agent }) => {
          // The owners of an unreadable stream are told by the job that sets it aside.
          if (!stopping.aborted)
            await unlessUnreadable(seal(id, agent)).catch((error) => failures.push(error));
        },
      );
      if (failures.length > 0) throw new AggregateError(failures, 'Some daily seals could not be made.');
    },
  };
}
