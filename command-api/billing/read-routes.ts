import { z } from 'zod';
import { refuseField } from '#domain/decision.ts';
import { NO_BILLING } from '#domain/identity/account-billing.ts';
import { loadAccountOrFail } from '#event-store/repositories.ts';
import { RequestRefused } from '#workers/errors.ts';
import { teamFor } from '#workers/identity/team-for.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { listReply } from '../http/schemas.ts';
import { readAccess } from './gate.ts';
import { coverageOf, recordsOf } from './records.ts';
import { accessReply, type Coverage, subscriptionRecord, whoseQuery } from './schemas.ts';
import { refreshCaller, STRIPE_CALLS } from './write-routes.ts';

const tags = ['Subscriptions'];
const NOT_YOURS = refuseField('email', "You may not see this person's subscription", 'forbidden');

export function subscriptionReadRoutes(api: Api, deps: Dependencies): void {
  const { accounts, clock } = deps;
  async function requireOnTeam(agent: string, caller: string): Promise<void> {
    const team = await teamFor(deps, agent, caller);
    if (agent !== caller && !team.some(({ email }) => email === caller)) throw new RequestRefused(NOT_YOURS);
  }

  async function records(agent: string, caller: string): Promise<Coverage[]> {
    await requireOnTeam(agent, caller);
    const all = recordsOf((await loadAccountOrFail(accounts, agent))?.billing ?? NO_BILLING, clock());
    return agent === caller ? all : all.filter(({ ended }) => !ended).map(coverageOf);
  }

  api.get(
    '/subscriptions/access',
    {
      schema: {
        tags,
        summary: 'Whether an agent is on trial, subscribed or lapsed',
        querystring: whoseQuery,
        response: { 200: accessReply },
      },
    },
    async ({ caller, query: { email = caller.email } }) => {
      await requireOnTeam(email, caller.email);
      return readAccess(deps, email);
    },
  );

  api.get(
    '/subscriptions',
    {
      schema: {
        tags,
        summary: 'List subscriptions as recorded, newest first',
        querystring: whoseQuery,
        response: { 200: listReply(subscriptionRecord) },
      },
    },
    async ({ caller, query: { email = caller.email } }) => ({
      Items: await records(email, caller.email),
      next: null,
    }),
  );

  api.get(
    '/stripegetallsubs',
    {
      config: STRIPE_CALLS,
      schema: {
        tags,
        summary: "List subscriptions, after refetching the caller's own from Stripe",
        querystring: whoseQuery,
        response: { 200: z.object({ subscriptions: z.array(subscriptionRecord) }) },
      },
    },
    async ({ caller, query: { email = caller.email } }) => {
      if (email === caller.email) await refreshCaller(deps.billing, email);
      return { subscriptions: await records(email, caller.email) };
    },
  );
}
