import type { Brokerage } from '#domain/brokerages/brokerage.ts';
import type { Joiner } from '#domain/brokerages/membership.ts';
import { fileNumberOf, issueFileNumbers } from '#domain/brokerages/register.ts';
import { applyChecklist, assignFileNumber } from '#domain/brokerages/supervise.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { fileContract } from '#domain/contracts/create-contract.ts';
import { accept } from '#domain/decision.ts';
import { memberOf } from '#domain/teams/roster.ts';
import type { Repositories } from '#event-store/repositories.ts';
import { type Executed, unlessUnreadable } from '#event-store/repository.ts';
import { unnumberedContracts } from '#projections/brokerages/files.ts';
import { membersStillFiling } from '#projections/brokerages/members-view.ts';
import type { Job } from '#projections/runner/job.ts';
import type { WorkerDependencies } from '../dependencies.ts';

// Filing spans three streams, so it cannot be one append. Each step is idempotent, and the views show which
// steps remain. A request runs all the steps, and the job finishes any that a crash interrupted.

type FilingRepositories = Pick<Repositories, 'contracts' | 'brokerages' | 'registers'>;

const actor = { kind: 'system' } as const;

type Numbered = Executed<Contract | null>;

async function numberWithin(
  { contracts, brokerages, registers }: FilingRepositories,
  brokerageId: string,
  waiting: readonly Contract[],
): Promise<Numbered[]> {
  const issued = await registers.execute(brokerageId, {
    actor,
    decide: (register, now) =>
      issueFileNumbers(
        register,
        waiting.map(({ id, property }) => ({
          contractId: id,
          year: todayAt(now, property.timeZone).slice(0, 4),
        })),
      ),
  });
  const brokerage = await unlessUnreadable(brokerages.load(brokerageId));
  const assigned = await Promise.all(
    waiting.map(({ id }) => {
      const fileNumber = issued.ok ? fileNumberOf(issued.state, id) : undefined;
      return contracts.execute(id, {
        actor,
        decide: (current) =>
          current && fileNumber
            ? accept(
                ...assignFileNumber(current, brokerageId, fileNumber),
                ...applyChecklist(current, brokerage),
              )
            : accept(),
      });
    }),
  );
  return assigned.filter((outcome) => outcome.ok);
}

/** Gives newly filed contracts their numbers and their checklist, with one append to each brokerage's register. */
export async function numberContracts(
  deps: FilingRepositories,
  contracts: readonly (Contract | null)[],
): Promise<Numbered[]> {
  const waiting = contracts.flatMap((contract) => (contract?.filing?.fileNumber === null ? contract : []));
  const numbered: Numbered[] = [];
  for (const brokerageId of new Set(waiting.flatMap(({ filing }) => filing?.brokerageId ?? []))) {
    const own = waiting.filter(({ filing }) => filing?.brokerageId === brokerageId);
    // If the register is unreadable, the job assigns the numbers later.
    numbered.push(...((await unlessUnreadable(numberWithin(deps, brokerageId, own))) ?? []));
  }
  return numbered;
}

export async function numberContract(
  deps: FilingRepositories,
  contract: Contract | null,
): Promise<Numbered | undefined> {
  return (await numberContracts(deps, [contract]))[0];
}

/** Files contracts with their agent as the actor, since the agent agreed to it. Skips anyone else's. */
export async function fileOwnContracts(
  deps: FilingRepositories,
  brokerage: Brokerage | null,
  { email, bringing }: Joiner,
): Promise<void> {
  for (const id of bringing) {
    const filing = deps.contracts.execute(id, {
      actor: { kind: 'user', email },
      decide: (contract) =>
        accept(...(contract?.agent.email === email ? fileContract(contract, brokerage) : [])),
    });
    const filed = await unlessUnreadable(filing);
    if (filed?.ok) await numberContract(deps, filed.state);
  }
}

export async function fileBroughtContracts(
  deps: FilingRepositories,
  brokerageId: string,
  email: string,
): Promise<void> {
  const brokerage = await deps.brokerages.load(brokerageId);
  await fileOwnContracts(deps, brokerage, { email, bringing: memberOf(brokerage, email)?.bringing ?? [] });
  await deps.brokerages.execute(brokerageId, {
    actor,
    decide: (current) =>
      memberOf(current, email)?.bringing.length
        ? accept({ type: 'MemberContractsFiled', data: { email } })
        : accept(),
  });
}

export function filingJob(deps: WorkerDependencies): Job {
  return {
    name: 'filing',
    everyMs: 5000,
    async run(stopping): Promise<void> {
      for (const { brokerage_id, email } of await membersStillFiling(deps.db))
        if (!stopping.aborted) await unlessUnreadable(fileBroughtContracts(deps, brokerage_id, email));
      for (const id of await unnumberedContracts(deps.db))
        if (!stopping.aborted) await numberContract(deps, await unlessUnreadable(deps.contracts.load(id)));
    },
  };
}
