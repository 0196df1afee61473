import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Contract } from '#domain/contracts/contract.ts';
import { contractId } from '#domain/contracts/input.ts';
import type { Party } from '#domain/contracts/party.ts';
import { CONTRACT_DELETED, NO_SUCH_CONTRACT } from '#domain/contracts/rights.ts';
import { NO_SUCH_PERSON } from '#domain/people/change-people.ts';
import { type PersonIds, personInput } from '#domain/people/input.ts';
import {
  canHaveLink,
  lastDayOfLinks,
  linkStatusOf,
  needsPassingOn,
} from '#domain/people/links/client-link.ts';
import { revokeLink } from '#domain/people/links/give-link.ts';
import { derivedId } from '#event-store/streams.ts';
import { RequestRefused, unlessRefused } from '#workers/errors.ts';
import { invite } from '#workers/people/invite.ts';
import { loadLinkFacts, provideLink } from '#workers/people/links.ts';
import { openContract } from '../../contracts/access.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { Api } from '../../http/api.ts';
import { dispatch, idempotencyKeyOf } from '../../http/dispatch.ts';
import { contractLinksReply, type LinkState, linkReply } from './schemas.ts';

const tags = ['Client links'];
const body = personInput;

export function linkRoutes(api: Api, deps: Dependencies): void {
  const { activities, views } = deps;

  /** A link grants access, just as adding a person does, so it needs the same right. */
  async function editable(id: string, email: string): Promise<Contract> {
    const { contract } = await openContract(deps, id, email, 'edit');
    if (contract.archive) throw new RequestRefused(CONTRACT_DELETED);
    return contract;
  }

  async function personOn(
    { contract_id, person_id }: PersonIds,
    email: string,
  ): Promise<{ contract: Contract; party: Party }> {
    const contract = await editable(contract_id, email);
    const party = contract.parties.find(({ id }) => id === person_id);
    if (!party) throw new RequestRefused(NO_SUCH_PERSON);
    return { contract, party };
  }

  api.get(
    '/contract/links',
    {
      schema: {
        tags,
        summary: "Whether each of a contract's people has a link",
        querystring: z.object({ contract_id: contractId }),
        response: { 200: contractLinksReply },
      },
    },
    async ({ query, caller }) => {
      const contract = await editable(query.contract_id, caller.email);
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
    async ({ body, caller: { email } }) => {
      const { contract, party } = await personOn(body, email);
      return unlessRefused(await provideLink(deps, contract, party, { kind: 'user', email }));
    },
  );

  api.post(
    '/contract/links/invite',
    { schema: { tags, summary: 'Mail a person their link', body, response: { 200: linkReply } } },
    async (request) => {
      const sender = request.caller.email;
      const key = idempotencyKeyOf(request);
      const invitationId = key ? derivedId('invitation', sender, key) : randomUUID();
      return unlessRefused(
        await invite(deps, { ...(await personOn(request.body, sender)), sender, invitationId }),
      );
    },
  );

  api.post(
    '/contract/links/revoke',
    {
      schema: {
        tags,
        summary: "End a person's link. They have none until the team gives another",
        body,
        response: { 200: z.object({}) },
      },
    },
    async (request) => {
      const { email } = request.caller;
      const { contract, party } = await personOn(request.body, email);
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
