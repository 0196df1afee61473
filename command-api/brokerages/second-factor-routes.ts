import { z } from 'zod';
import { NOT_ITS_BROKER } from '#domain/brokerages/membership.ts';
import { ruleOnSecondFactor } from '#domain/brokerages/second-factor.ts';
import { rulesBinding } from '#projections/brokerages/factor-rules-view.ts';
import { officeCoordinators } from '#workers/brokerages/office-coordinators.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { dispatch } from '../http/dispatch.ts';
import { brokerageSaved, factorRuleReply, ownFactorRulesReply } from './schemas.ts';
import { supervisedBrokerage } from './supervised-brokerage.ts';

const tags = ['Brokerages'];

export function secondFactorRoutes(api: Api, deps: Dependencies): void {
  const { accounts, brokerages, views } = deps;
  const { withSecondFactor } = deps.identity;

  api.get(
    '/account/second-factor',
    {
      config: { withoutSecondFactor: true },
      schema: {
        tags: ['Account'],
        summary: 'The brokerages that require a second factor of the caller',
        description:
          'While the caller lacks it, other routes give 403 with the code `second_factor_required`, except those that leave a brokerage or a team.',
        response: { 200: ownFactorRulesReply },
      },
    },
    async ({ caller: { email } }) => {
      const rules = withSecondFactor ? await rulesBinding(deps, email) : [];
      const met = rules.length > 0 && (await withSecondFactor?.([email]))?.has(email) === true;
      return {
        required_by: rules.map(({ brokerage, agent, hasFiles }) => ({
          brokerage_id: brokerage.id,
          name: brokerage.name,
          agent_email: agent,
          met,
          can_leave: agent !== null || !hasFiles,
        })),
      };
    },
  );

  api.get(
    '/brokerage/second-factor',
    {
      schema: {
        tags,
        summary: 'Whether the brokerage requires a second factor, and who has one, for its brokers',
        response: { 200: factorRuleReply },
      },
    },
    async ({ caller }) => {
      const brokerage = await supervisedBrokerage(deps, caller.email);
      if (!withSecondFactor) return { available: false, required: false, members: [], coordinators: [] };
      const members = brokerage.members.map(({ email }) => email);
      const coordinators = await officeCoordinators(accounts, brokerage);
      const ready = await withSecondFactor([...members, ...coordinators]);
      const describe = (email: string): { email: string; second_factor: boolean } => ({
        email,
        second_factor: ready.has(email),
      });
      return {
        available: true,
        required: brokerage.requiresSecondFactor,
        members: members.map(describe),
        coordinators: coordinators.map(describe),
      };
    },
  );

  api.put(
    '/brokerage/second-factor',
    {
      schema: {
        tags,
        summary: 'Require a second factor of the members and their coordinators, or stop',
        description: 'To require it, the broker must have one, and the server must use its built-in sign-in.',
        body: z.object({ required: z.boolean('required must be true or false') }),
        response: { 200: brokerageSaved },
      },
    },
    async (request) => {
      const { caller, body } = request;
      const { id } = await supervisedBrokerage(deps, caller.email);
      const hasOne = (await withSecondFactor?.([caller.email]))?.has(caller.email);
      await dispatch(
        request,
        { repository: brokerages, id, views },
        {
          decide: (brokerage) =>
            brokerage ? ruleOnSecondFactor(brokerage, body.required, caller.email, hasOne) : NOT_ITS_BROKER,
        },
      );
      return { brokerage_id: id };
    },
  );
}
