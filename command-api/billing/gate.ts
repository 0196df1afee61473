import type { Access } from '#domain/billing/access.ts';
import { accessOf, FREE_ACCESS, NOT_SUBSCRIBED } from '#domain/billing/access.ts';
import { NO_BILLING } from '#domain/identity/account-billing.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { RequestRefused } from '#workers/errors.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';

/** Reads only the log, so that a Stripe outage locks nobody out. */
export async function readAccess(
  { accounts, clock, billing }: Dependencies,
  agentEmail: string,
): Promise<Access> {
  if (!billing) return FREE_ACCESS;
  // Someone who has never signed in has their whole trial ahead.
  const account = (await loadAccount(accounts, agentEmail)) ?? { openedAt: clock(), billing: NO_BILLING };
  return accessOf(account, await billing.since(), clock());
}

/** Throws unless the agent's trial or subscription lets them and their team list, create and archive. */
export async function requireSubscription(deps: Dependencies, agentEmail: string): Promise<void> {
  if (!(await readAccess(deps, agentEmail)).allowed) throw new RequestRefused(NOT_SUBSCRIBED);
}

/** `noteStartJob` skips an empty log, so on a new server the first signed-in request records the start. */
export function noteStartOnRequest(api: Api, { billing }: Dependencies): void {
  if (!billing) return;
  api.addHook('preHandler', async (request) => {
    if (!request.routeOptions.config.public) await billing.since();
  });
}
