import { randomUUID } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Brokerage, BrokerageEvent } from '#domain/brokerages/brokerage.ts';
import { brokerageId, brokerageName, broughtContracts, memberInput } from '#domain/brokerages/input.ts';
import {
  ALREADY_IN_ONE,
  acceptInvitation,
  changeLogo,
  changeRole,
  chooseBrokerage,
  foundBrokerage,
  inviteMember,
  NOT_ITS_BROKER,
  removeMember,
  renameBrokerage,
} from '#domain/brokerages/membership.ts';
import { SUGGESTED_CHECKLIST } from '#domain/brokerages/suggested-checklist.ts';
import type { Decision } from '#domain/decision.ts';
import { email } from '#domain/input/email.ts';
import { logo } from '#domain/input/logo.ts';
import { was } from '#domain/input/was.ts';
import { memberOf } from '#domain/teams/roster.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { accountIdOf, derivedId } from '#event-store/streams.ts';
import { affiliationOf } from '#projections/brokerages/affiliation.ts';
import { agentsOnFile } from '#projections/brokerages/files.ts';
import { accountNames } from '#projections/contracts/account-names-view.ts';
import { unlessAway } from '#projections/runner/upgrade/away.ts';
import { fileBroughtContracts } from '#workers/brokerages/filing.ts';
import { joinLock } from '#workers/brokerages/join-lock.ts';
import { RequestRefused, unlessRefused } from '#workers/errors.ts';
import type { Dependencies } from '../dependencies.ts';
import { actorOf } from '../http/actor.ts';
import type { Api } from '../http/api.ts';
import { dispatch, idempotencyKeyOf, VIEW_WAIT_MS } from '../http/dispatch.ts';
import { requireUnchanged } from '../http/read-only.ts';
import {
  type AffiliationReply,
  affiliationReply,
  brokerageReply,
  brokerageSaved,
  memberReply,
} from './schemas.ts';
import { requireSecondFactor } from './second-factor-gate.ts';
import { supervisedBrokerage } from './supervised-brokerage.ts';

const tags = ['Brokerages'];
const response = { 200: brokerageSaved };

type Saved = z.infer<typeof brokerageSaved>;
type Outcome = Decision<BrokerageEvent>;

async function describe(
  { db, accounts }: Dependencies,
  brokerage: Brokerage,
  caller: string,
): Promise<AffiliationReply['brokerage']> {
  const role = memberOf(brokerage, caller)?.role ?? 'agent';
  const isBroker = role === 'broker';
  const shown = brokerage.members.filter(
    (member) => isBroker || member.role === 'broker' || member.email === caller,
  );
  const members = [];
  for (const member of shown)
    members.push({
      email: member.email,
      role: member.role,
      name: (await loadAccount(accounts, member.email))?.name ?? null,
    });
  const onFile = isBroker ? await agentsOnFile(db, brokerage.id) : [];
  const names = await accountNames(
    db,
    onFile.map(({ email }) => email),
  );
  return {
    brokerage_id: brokerage.id,
    name: brokerage.name,
    role,
    members,
    invitations: isBroker ? brokerage.invitations : [],
    agents_on_file: onFile.map((agent) => ({ ...agent, name: names.get(agent.email) ?? null })),
  };
}

export function membershipRoutes(api: Api, deps: Dependencies): void {
  const { db, store, accounts, brokerages, views } = deps;
  const oneJoinAtATime = joinLock(db);

  async function dispatchTo(
    request: FastifyRequest,
    id: string,
    decide: (brokerage: Brokerage | null) => Outcome,
  ): Promise<Saved> {
    await dispatch(request, { repository: brokerages, id, views }, { decide });
    return { brokerage_id: id };
  }

  async function asBroker(
    request: FastifyRequest,
    decide: (brokerage: Brokerage, caller: string) => Outcome,
  ): Promise<Saved> {
    const { email: caller } = request.caller;
    const { id } = await supervisedBrokerage(deps, caller);
    return dispatchTo(request, id, (brokerage) => (brokerage ? decide(brokerage, caller) : NOT_ITS_BROKER));
  }

  const describeOwn = async ({ caller }: FastifyRequest): Promise<AffiliationReply['brokerage']> =>
    describe(deps, await supervisedBrokerage(deps, caller.email), caller.email);

  async function join(
    request: FastifyRequest,
    id: string,
    decide: (brokerage: Brokerage | null) => Outcome,
  ): Promise<Saved> {
    const { email: caller } = request.caller;
    await oneJoinAtATime(caller, async () => {
      const { own } = await affiliationOf(deps, caller);
      if (own && own.id !== id) throw new RequestRefused(ALREADY_IN_ONE);
      unlessRefused(decide(await brokerages.load(id)));
      await accounts.execute(accountIdOf(caller), {
        actor: actorOf(request.caller),
        decide: (account) => chooseBrokerage(account, id),
      });
      await dispatchTo(request, id, decide);
    });
    await fileBroughtContracts(deps, id, caller);
    await views.reach(await store.head(), VIEW_WAIT_MS);
    return { brokerage_id: id };
  }

  api.get(
    '/brokerage',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: "The caller's brokerage, and their invitations",
        response: { 200: affiliationReply },
      },
    },
    async ({ caller }) => {
      const { own, invitedTo } = await affiliationOf(deps, caller.email);
      return {
        brokerage: own && (await describe(deps, own, caller.email)),
        invitations: (caller.key?.brokerageId ? [] : invitedTo).map(({ id, name, members, invitations }) => ({
          brokerage_id: id,
          name,
          role: invitations.find((invitation) => invitation.email === caller.email)?.role ?? 'agent',
          brokers: members.filter(({ role }) => role === 'broker').map((member) => member.email),
        })),
      };
    },
  );

  api.post(
    '/brokerage',
    {
      schema: {
        tags,
        summary: 'Found a brokerage, as its broker',
        body: z.object({
          name: brokerageName,
          contract_ids: broughtContracts,
          suggested_checklist: z
            .boolean('suggested_checklist must be true or false')
            .default(false)
            .describe('Starts with the suggested checklist of documents, instead of none'),
        }),
        response,
      },
    },
    (request) => {
      const { caller, body } = request;
      const key = idempotencyKeyOf(request);
      const id = key ? derivedId('brokerage', caller.email, key) : randomUUID();
      return join(request, id, (existing) =>
        foundBrokerage(
          existing,
          { id, name: body.name, rules: body.suggested_checklist ? SUGGESTED_CHECKLIST : undefined },
          { email: caller.email, bringing: body.contract_ids },
        ),
      );
    },
  );

  api.patch(
    '/brokerage',
    {
      config: { sentBack: brokerageReply },
      schema: {
        tags,
        summary: 'Rename the brokerage',
        body: z.object({ name: brokerageName, was }),
        response,
      },
    },
    async (request) => {
      await requireUnchanged(request, () => describeOwn(request));
      return asBroker(request, (brokerage, caller) => renameBrokerage(brokerage, request.body, caller));
    },
  );

  api.patch(
    '/brokerage/logo',
    {
      schema: {
        tags,
        summary: "Set the logo on the pages of the brokerage's clients",
        body: z.object({ logo }),
        response,
      },
    },
    (request) => asBroker(request, (brokerage, caller) => changeLogo(brokerage, request.body.logo, caller)),
  );

  api.post(
    '/brokerage/invite',
    { schema: { tags, summary: 'Invite an agent or a broker', body: memberInput, response } },
    (request) => asBroker(request, (brokerage, caller) => inviteMember(brokerage, request.body, caller)),
  );

  api.patch(
    '/brokerage/member',
    {
      config: { sentBack: memberReply },
      schema: { tags, summary: "Change a member's role", body: memberInput, response },
    },
    async (request) => {
      await requireUnchanged(request, async () =>
        (await describeOwn(request))?.members.find((member) => member.email === request.body.email),
      );
      return asBroker(request, (brokerage, caller) => changeRole(brokerage, request.body, caller));
    },
  );

  api.post(
    '/brokerage/join',
    {
      schema: {
        tags,
        summary: 'Accept an invitation',
        body: z.object({ brokerage_id: brokerageId, contract_ids: broughtContracts }),
        response,
      },
    },
    (request) =>
      join(request, request.body.brokerage_id, (brokerage) =>
        acceptInvitation(brokerage, { email: request.caller.email, bringing: request.body.contract_ids }),
      ),
  );

  api.post(
    '/brokerage/leave',
    {
      config: { withoutSecondFactor: true },
      schema: {
        tags,
        summary: "End a membership or an invitation: the caller's own, or as a broker anyone's",
        body: z.object({ brokerage_id: brokerageId, email: email().optional() }),
        response,
      },
    },
    async (request) => {
      const { brokerage_id: id, email: leaver = request.caller.email } = request.body;
      if (leaver !== request.caller.email) await requireSecondFactor(deps, request.caller.email);
      await views.reach(await store.head(), VIEW_WAIT_MS);
      // Files keep only the last member from leaving, so nobody else waits while their view is rebuilt.
      const isLast = (await brokerages.load(id))?.members.every((member) => member.email === leaver);
      const onFile = agentsOnFile(db, id);
      const hasFiles = (await (isLast ? onFile : unlessAway(onFile)))?.length !== 0;
      return dispatchTo(request, id, (brokerage) =>
        brokerage ? removeMember(brokerage, leaver, request.caller.email, hasFiles) : NOT_ITS_BROKER,
      );
    },
  );
}
