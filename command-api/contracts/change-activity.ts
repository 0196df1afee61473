import { randomUUID } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import type { Activity, ActivityEvent } from '#domain/contracts/activity/activity.ts';
import type { ActivityContext } from '#domain/contracts/command-context.ts';
import { CONTRACT_DELETED, type Right } from '#domain/contracts/rights.ts';
import type { Decision } from '#domain/decision.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { derivedId } from '#event-store/streams.ts';
import { RequestRefused } from '#workers/errors.ts';
import type { Dependencies } from '../dependencies.ts';
import { dispatch, idempotencyKeyOf } from '../http/dispatch.ts';
import { openContract } from './access.ts';

type Decide = (
  activity: Activity,
  context: ActivityContext,
) => Decision<ActivityEvent> | Promise<Decision<ActivityEvent>>;

/** The id of what a request adds. It follows from the idempotency key, so a retry is told the same id. */
export function idForRequest(request: FastifyRequest, kind: string, contractId: string): string {
  const key = idempotencyKeyOf(request);
  return key ? derivedId(kind, contractId, request.caller.email, key) : randomUUID();
}

/** Runs a command on a contract's activity stream, if the caller has `right` on the contract and it is not deleted. */
export async function changeActivity(
  deps: Dependencies,
  request: FastifyRequest,
  id: string,
  decide: Decide,
  right: Right = 'edit',
): Promise<Activity> {
  const { email } = request.caller;
  const { contract, rights } = await openContract(deps, id, request.caller, right);
  if (contract.archive) throw new RequestRefused(CONTRACT_DELETED);
  const agent = contract.agent.email;
  const team = (await loadAccount(deps.accounts, agent))?.team ?? [];
  const { state } = await dispatch(
    request,
    { repository: deps.activities, id, views: deps.views },
    {
      // A broker acts in their own name.
      actingFor: () => (agent !== email && rights.includes('edit') ? agent : null),
      decide: (activity, now) => decide(activity, { contract, email, team, now }),
    },
  );
  return state;
}
