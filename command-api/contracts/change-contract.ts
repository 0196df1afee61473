import { randomUUID } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import type { CommandContext } from '#domain/contract/command-context.ts';
import type { Contract } from '#domain/contract/contract.ts';
import type { ContractEvent } from '#domain/contract/events.ts';
import { NO_SUCH_CONTRACT } from '#domain/contract/rights.ts';
import type { Decision } from '#domain/decision.ts';
import { teamFor } from '#event-store/repositories.ts';
import { giveCommand } from '../http/give-command.ts';
import type { Services } from '../services.ts';
import type { Saved } from './schemas.ts';

type Decide = (
  contract: Contract,
  context: CommandContext,
) => Decision<ContractEvent> | Promise<Decision<ContractEvent>>;

/** Gives a command to an existing contract, as the caller: for its agent, or with `inOwnName` as a broker does. */
export async function changeContract(
  services: Services,
  request: FastifyRequest,
  id: string,
  decide: Decide,
  { inOwnName = false } = {},
): Promise<Saved> {
  const { email } = request.caller;
  const { version } = await giveCommand(
    request,
    { repository: services.contracts, id, views: services.views },
    {
      actingFor: (contract) =>
        contract && !inOwnName && contract.agent.email !== email ? contract.agent.email : null,
      async decide(contract, now): Promise<Decision<ContractEvent>> {
        if (!contract) return NO_SUCH_CONTRACT;
        const team = await teamFor(services.accounts, contract.agent.email, email);
        return decide(contract, { email, team, now, newId: randomUUID });
      },
    },
  );
  return { contract_id: id, version };
}
