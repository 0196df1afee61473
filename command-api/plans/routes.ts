import { randomUUID } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { type Decision, refuse } from '#domain/decision.ts';
import { email } from '#domain/input/email.ts';
import { usState } from '#domain/input/us-state.ts';
import { versionNumber } from '#domain/input/whole-number.ts';
import { BUILT_IN_PLANS } from '#domain/plans/built-in-plans.ts';
import { planInput } from '#domain/plans/input.ts';
import { withMessages } from '#domain/plans/plan-message.ts';
import type { Caller } from '#domain/plans/saved/save-plan.ts';
import { mayUsePlansOf, NOT_YOUR_PLANS, retirePlan, savePlan } from '#domain/plans/saved/save-plan.ts';
import type { SavedPlan, SavedPlanEvent } from '#domain/plans/saved/saved-plan.ts';
import { derivedId } from '#event-store/streams.ts';
import { listSavedPlans, plansLastUsed } from '#projections/plans/list-plans.ts';
import { RequestRefused } from '#workers/errors.ts';
import { teamFor } from '#workers/identity/team-for.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { dispatch, idempotencyKeyOf } from '../http/dispatch.ts';
import { suggestPlans } from './find-plan.ts';
import { plansReply, savedPlanReply } from './schemas.ts';

const tags = ['Plans'];
const MAX_SAVED_PLANS = 100;

const planId = z.guid('plan_id must be a UUID. A built-in plan cannot be changed: save a copy').toLowerCase();
const agentEmail = email()
  .optional()
  .describe("The caller's own, or that of an agent whose team they are on");

type Decide = (saved: SavedPlan | null, caller: Caller) => Promise<Decision<SavedPlanEvent>>;

export function planRoutes(api: Api, deps: Dependencies): void {
  const { db, plans, views } = deps;

  async function changePlan(
    request: FastifyRequest,
    id: string,
    agent: string,
    decide: Decide,
  ): Promise<z.infer<typeof savedPlanReply>> {
    const { email: caller } = request.caller;
    const ownerOf = (saved: SavedPlan | null): string => saved?.agentEmail ?? agent;
    const { version } = await dispatch(
      request,
      { repository: plans, id, views },
      {
        actingFor: (saved) => (ownerOf(saved) === caller ? null : ownerOf(saved)),
        decide: async (saved) =>
          decide(saved, { email: caller, team: await teamFor(deps, ownerOf(saved), caller) }),
      },
    );
    return { plan_id: id, version };
  }

  async function ownersOfPlans(caller: string, agent = caller): Promise<[string, string]> {
    const team = await teamFor(deps, agent, caller);
    if (!mayUsePlansOf(agent, { email: caller, team })) throw new RequestRefused(NOT_YOUR_PLANS);
    return [agent, caller];
  }

  api.get(
    '/plans/suggested',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: 'The plan that the form and an import start on in a state',
        description:
          "The state's own plan; the 13 steps in Arizona and where there is none; or the team's own plan for the state, if it was the last used there.",
        querystring: z.object({ state: usState, email: agentEmail }),
        response: { 200: z.object({ plan: z.string() }) },
      },
    },
    async ({ query, caller }) => {
      const suggest = await suggestPlans({ db }, await ownersOfPlans(caller.email, query.email));
      return { plan: suggest(query.state).id };
    },
  );

  api.get(
    '/plans',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: "The built-in plans, an agent's own, and the caller's own",
        description:
          "A coordinator can start any of their agents' contracts on a plan of their own. The agents do not see it in this list.",
        querystring: z.object({ email: agentEmail }),
        response: { 200: plansReply },
      },
    },
    async ({ query, caller }) => {
      const owners = await ownersOfPlans(caller.email, query.email);
      const [saved, lastUsed] = await Promise.all([listSavedPlans(db, owners), plansLastUsed(db, owners[0])]);
      return {
        Items: [
          ...BUILT_IN_PLANS.map((plan) => ({ ...withMessages(plan), version: null, owner: null })),
          ...saved.map(({ plan, version, agent_email }) => ({
            ...withMessages(plan),
            version,
            owner: agent_email,
          })),
        ],
        next: null,
        last_used: lastUsed,
      };
    },
  );

  api.post(
    '/plan',
    {
      // A listed plan can be sent back whole. `plan_id`, not `id`, chooses between updating and copying.
      config: { key: 'write', ignored: ['id', 'owner'] },
      schema: {
        tags,
        summary: 'Save a new plan, or a change to one. Existing contracts keep their steps',
        body: planInput.extend({
          plan_id: planId.optional(),
          agent_email: agentEmail,
          version: versionNumber.optional(),
        }),
        response: { 200: savedPlanReply },
      },
    },
    (request) => {
      const { plan_id, agent_email: agent = request.caller.email, version, ...plan } = request.body;
      const key = idempotencyKeyOf(request);
      const id = plan_id ?? (key ? derivedId('plan', request.caller.email, key) : randomUUID());
      return changePlan(request, id, agent, async (saved, caller) => {
        const decision = savePlan(saved, { agentEmail: agent, plan: { id, ...plan }, version }, caller);
        const isFull = decision.ok && !saved && (await listSavedPlans(db, [agent])).length >= MAX_SAVED_PLANS;
        return isFull
          ? refuse('invalid', `You can have up to ${MAX_SAVED_PLANS} plans. Retire one first`)
          : decision;
      });
    },
  );

  api.patch(
    '/plan/retire',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: 'Stop offering a saved plan',
        body: z.object({
          plan_id: planId,
          version: versionNumber.optional().describe('Any but the latest gives 409'),
        }),
        response: { 200: savedPlanReply },
      },
    },
    (request) =>
      changePlan(request, request.body.plan_id, request.caller.email, async (saved, caller) =>
        retirePlan(saved, caller, request.body.version),
      ),
  );
}
