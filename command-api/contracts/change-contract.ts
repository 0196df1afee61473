import { randomUUID } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { fold } from '#domain/aggregate.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import type { CommandContext } from '#domain/contracts/command-context.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { deny, NO_SUCH_CONTRACT, officeAccessTo } from '#domain/contracts/rights.ts';
import { type Warning, warningsOf } from '#domain/contracts/warnings.ts';
import type { Decision } from '#domain/decision.ts';
import { brokerageIfFinished } from '#workers/contracts/brokerage-if-finished.ts';
import { teamFor } from '#workers/identity/team-for.ts';
import type { Dependencies } from '../dependencies.ts';
import { dispatch } from '../http/dispatch.ts';
import type { Saved } from './schemas.ts';

type Decide = (
  contract: Contract,
  context: CommandContext,
) => Decision<ContractEvent> | Promise<Decision<ContractEvent>>;

/** A repeated command skips `decide`, so its warnings are recomputed from the stored events. */
async function firstWarnings({ contracts }: Dependencies, id: string, version: number): Promise<Warning[]> {
  const events = (await contracts.events(id)).slice(0, version);
  const [last, contract] = [events.at(-1), fold(contractAggregate, events)];
  if (!last || !contract) return [];
  const own = events.filter(({ commandId }) => commandId === last.commandId);
  return warningsOf(own, contract, last.recordedAt);
}

/** Runs a command on a contract as the caller, acting for its agent unless `inOwnName` (brokers) is set. */
export async function changeContract(
  deps: Dependencies,
  request: FastifyRequest,
  id: string,
  decide: Decide,
  { inOwnName = false } = {},
): Promise<Saved> {
  const { email, key } = request.caller;
  let decided: { events: ContractEvent[]; now: Instant } | undefined;
  const { version, state } = await dispatch(
    request,
    { repository: deps.contracts, id, views: deps.views },
    {
      actingFor: (contract) =>
        contract && !inOwnName && contract.agent.email !== email ? contract.agent.email : null,
      async decide(contract, now): Promise<Decision<ContractEvent>> {
        if (!contract) return NO_SUCH_CONTRACT;
        if (key?.brokerageId && officeAccessTo(contract, key.brokerageId).relation === 'stranger')
          return deny('view');
        const team = await teamFor(deps, contract.agent.email, email);
        const brokerage = await brokerageIfFinished(deps.brokerages, contract);
        const decision = await decide(contract, { email, team, brokerage, now, newId: randomUUID });
        decided = decision.ok ? { events: decision.events, now } : undefined;
        return decision;
      },
    },
  );
  const warnings =
    decided && state
      ? warningsOf(decided.events, state, decided.now)
      : await firstWarnings(deps, id, version);
  return { contract_id: id, version, ...(warnings.length > 0 && { warnings }) };
}
