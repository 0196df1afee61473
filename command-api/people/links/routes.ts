import { z } from 'zod';
import { contractId } from '#domain/contracts/input.ts';
import { NO_SUCH_CONTRACT } from '#domain/contracts/rights.ts';
import { personInput } from '#domain/people/input.ts';
import {
  canHaveLink,
  lastDayOfLinks,
  linkStatusOf,
  needsPassingOn,
} from '#domain/people/links/client-link.ts';
import { revokeLink } from '#domain/people/links/give-link.ts';
import { RequestRefused, unlessRefused } from '#workers/errors.ts';
import { loadLinkFacts, provideLink } from '#workers/people/links.ts';
import { editableContract } from '../../contracts/access.ts';
import type { Dependencies } from '../../dependencies.ts';
import { actorOf } from '../../http/actor.ts';
import type { Api } from '../../http/api.ts';
import { dispatch } from '../../http/dispatch.ts';
import { personOn } from './access.ts';
import { contractLinksReply, type LinkState, linkReply } from './schemas.ts';

const tags = ['Client links'];
const body = personInput;

export function linkRoutes(api: Api, deps: Dependencies): void {
  const { activities, views } = deps;

  api.get(
    '/contract/links',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: "Whether each of a contract's people has a link",
        querystring: z.object({ contract_id: contractId }),
        response: { 200: contractLinksReply },
      },
    },
    async ({ query, caller }) => {
      const contract = await editableContract(deps, query.contract_id, caller);
      const activity = await activities.load(contract.id);
      const facts = await loadLinkFacts(deps, contract.id);
      if (!facts) throw new RequestRefused(NO_SUCH_CONTRACT);
      const links = facts.contract.parties.filter(canHaveLink).map((party): LinkState => {
        const link = activity.links.get(party.id);
        const status = linkStatusOf(facts, party, link);
        return {
          person_id: party.id,
          status,
          invitation: (status === 'active' && link?.invitation) || null,
          needs_passing_on: needsPassingOn(facts, party, link),
        };
      });
      return { last_day: lastDayOfLinks(contract), links };
    },
  );

  api.post(
    '/contract/links',
    {
      schema: {
        tags,
        summary: "A person's link, given now unless they have one",
        description: 'It ends, and is replaced, when the caller loses their access to the contract.',
        body,
        response: { 200: linkReply },
      },
    },
    async ({ body, caller }) => {
      const { contract, party } = await personOn(deps, body, caller);
      return unlessRefused(await provideLink(deps, contract, party, actorOf(caller)));
    },
  );

  api.post(
    '/contract/links/revoke',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: "End a person's link. They have none until the team gives another",
        body,
        response: { 200: z.object({}) },
      },
    },
    async (request) => {
      const { email } = request.caller;
      const { contract, party } = await personOn(deps, request.body, request.caller);
      await dispatch(
        request,
        { repository: activities, id: contract.id, views },
        {
          actingFor: () => (contract.agent.email === email ? null : contract.agent.email),
          decide: (activity) => revokeLink(activity, party),
        },
      );
      return {};
    },
  );
}
