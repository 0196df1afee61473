import { sql } from 'kysely';
import { type Brokerage, memberOf } from '#domain/brokerages/brokerage.ts';
import type { Joiner } from '#domain/brokerages/membership.ts';
import { fileNumberOf, issueFileNumbers } from '#domain/brokerages/register.ts';
import { assignFileNumber, fileContract } from '#domain/brokerages/supervise.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { accept } from '#domain/decision.ts';
import type { Brokerages, Contracts, Registers } from '#event-store/repositories.ts';
import { type Executed, unlessUnreadable } from '#event-store/repository.ts';
import type { Database } from '#projections/database.ts';
import type { Job } from '#projections/runner/job.ts';

// Filing spans three streams, so it cannot be one append. Each step can be repeated without harm, and
// leaves a mark that a view shows: a request does the steps at once, and the job finishes what a crash cut off.

export interface FilingParts {
  contracts: Contracts;
  brokerages: Brokerages;
  registers: Registers;
}

const actor = { kind: 'system' } as const;

type Numbered = Executed<Contract | null>;

async function numberWithin(
  { contracts, registers }: FilingParts,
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
  const assigned = await Promise.all(
    waiting.map(({ id }) => {
      const fileNumber = issued.ok ? fileNumberOf(issued.state, id) : undefined;
      return contracts.execute(id, {
        actor,
        decide: (current) =>
          current && fileNumber ? assignFileNumber(current, brokerageId, fileNumber) : accept(),
      });
    }),
  );
  return assigned.filter((outcome) => outcome.ok);
}

/** Gives filed contracts their numbers, if they have none, with one append to each brokerage's register. */
export async function numberContracts(
  parts: FilingParts,
  contracts: readonly (Contract | null)[],
): Promise<Numbered[]> {
  const waiting = contracts.flatMap((contract) => (contract?.filing?.fileNumber === null ? contract : []));
  const numbered: Numbered[] = [];
  for (const brokerageId of new Set(waiting.flatMap(({ filing }) => filing?.brokerageId ?? []))) {
    const own = waiting.filter(({ filing }) => filing?.brokerageId === brokerageId);
    // A register that cannot be read leaves the numbers to the job.
    numbered.push(...((await unlessUnreadable(numberWithin(parts, brokerageId, own))) ?? []));
  }
  return numbered;
}

export async function numberContract(
  parts: FilingParts,
  contract: Contract | null,
): Promise<Numbered | undefined> {
  return (await numberContracts(parts, [contract]))[0];
}

/** Files contracts in their agent's name, since it is they who agreed to it. Any that is not theirs is passed over. */
export async function fileOwnContracts(
  parts: FilingParts,
  brokerage: Brokerage | null,
  { email, bringing }: Joiner,
): Promise<void> {
  for (const id of bringing) {
    const filing = parts.contracts.execute(id, {
      actor: { kind: 'user', email },
      decide: (contract) =>
        accept(...(contract?.agent.email === email ? fileContract(contract, brokerage) : [])),
    });
    const filed = await unlessUnreadable(filing);
    if (filed?.ok) await numberContract(parts, filed.state);
  }
}

/** Files the contracts that a member agreed to bring in when they joined. */
export async function fileBroughtContracts(
  parts: FilingParts,
  brokerageId: string,
  email: string,
): Promise<void> {
  const brokerage = await parts.brokerages.load(brokerageId);
  await fileOwnContracts(parts, brokerage, { email, bringing: memberOf(brokerage, email)?.bringing ?? [] });
  await parts.brokerages.execute(brokerageId, {
    actor,
    decide: (current) =>
      memberOf(current, email)?.bringing.length
        ? accept({ type: 'MemberContractsFiled', data: { email } })
        : accept(),
  });
}

export function filingJob(db: Database, parts: FilingParts): Job {
  return {
    name: 'filing',
    everyMs: 5000,
    async run(stopping): Promise<void> {
      const joining = await sql<{
        brokerage_id: string;
        email: string;
      }>`select brokerage_id, email from brokerage_members where filing`.execute(db);
      for (const { brokerage_id, email } of joining.rows)
        if (!stopping.aborted) await unlessUnreadable(fileBroughtContracts(parts, brokerage_id, email));
      const unnumbered = await sql<{ contract_id: string }>`
        select contract_id from contract_summaries where brokerage_id is not null and file_number is null
        order by created_at limit 1000`.execute(db);
      for (const { contract_id } of unnumbered.rows)
        if (!stopping.aborted)
          await numberContract(parts, await unlessUnreadable(parts.contracts.load(contract_id)));
    },
  };
}
