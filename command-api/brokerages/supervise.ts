import type { FastifyRequest } from 'fastify';
import type { CommandContext, Supervision } from '#domain/contracts/command-context.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import type { ContractChange } from '#domain/contracts/evolve.ts';
import type { Decision } from '#domain/decision.ts';
import { brokerageOf } from '#event-store/repositories.ts';
import { changeContract } from '../contracts/change-contract.ts';
import type { Saved } from '../contracts/schemas.ts';
import type { Dependencies } from '../dependencies.ts';

type Decide = (
  contract: Contract,
  context: CommandContext & Supervision,
) => Decision<ContractChange> | Promise<Decision<ContractChange>>;

/** Runs a broker's command on a contract, in their own name. */
export function supervise(
  deps: Dependencies,
  request: FastifyRequest,
  id: string,
  decide: Decide,
): Promise<Saved> {
  return changeContract(
    deps,
    request,
    id,
    async (contract, context) =>
      decide(contract, { ...context, brokerage: await brokerageOf(deps.brokerages, contract) }),
    { inOwnName: true },
  );
}
