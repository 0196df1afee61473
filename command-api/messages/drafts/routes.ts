import { z } from 'zod';
import { contractId } from '#domain/contracts/input.ts';
import { refuseEdit } from '#domain/contracts/rights.ts';
import { email } from '#domain/input/email.ts';
import type { MessageDraft } from '#domain/messages/drafts/draft.ts';
import { introductions } from '#domain/messages/drafts/introductions.ts';
import { discardDraft } from '#domain/messages/drafts/owed.ts';
import { weeklyUpdate } from '#domain/messages/drafts/weekly.ts';
import { draftId } from '#domain/messages/input.ts';
import type { MessageScene } from '#domain/messages/readers.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { pageOf } from '#projections/page.ts';
import { contractsWithStepDrafts, contractsWithWeeklyUpdates } from '#workers/messages/drafts/candidates.ts';
import { stepDraftsOf } from '#workers/messages/drafts/step-drafts.ts';
import { templatesFor } from '#workers/messages/templates.ts';
import { loadScene } from '#workers/messages/written/scene.ts';
import { changeActivity } from '../../contracts/change-activity.ts';
import { narrowedWorkload } from '../../contracts/workload.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { Api } from '../../http/api.ts';
import { paging, toList } from '../../http/paging.ts';
import { listReply } from '../../http/schemas.ts';
import { openScene } from '../written/open-scene.ts';
import { type Draft, draftReply } from './schemas.ts';
import { type AnyDraft, toReplies } from './to-replies.ts';

const tags = ['Messages'];

/** Enough to hide the round trips, and few enough to leave connections for other requests. */
const CONTRACTS_AT_ONCE = 5;

type Kind = MessageDraft['kind'];

async function draftsOn(
  deps: Dependencies,
  scene: MessageScene,
  kinds: readonly Kind[],
): Promise<AnyDraft[]> {
  const isOwnWords = kinds.some((kind) => kind !== 'step');
  const templates = isOwnWords ? await templatesFor(deps, scene.sender, scene.contract) : [];
  const weekly = kinds.includes('weekly') && weeklyUpdate(scene, templates);
  return [
    ...(kinds.includes('step') ? await stepDraftsOf(deps, scene) : []),
    ...(kinds.includes('introduction') ? introductions(scene, templates) : []),
    ...(weekly ? [weekly] : []),
  ];
}

/** The view that named the contract may be behind, so the caller's rights are checked again. */
async function listedOn(deps: Dependencies, id: string, caller: string, kind: Kind): Promise<Draft[]> {
  const scene = await loadScene(deps, id, caller);
  const { contract, account, brokerage } = scene;
  if (refuseEdit(contract, { email: caller, team: account.team, brokerage })) return [];
  const drafts = await toReplies(deps, scene, await draftsOn(deps, scene, [kind]));
  return drafts.sort((one, other) => (one.draft_id < other.draft_id ? -1 : 1));
}

export function draftRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/drafts',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: 'Drafts across all contracts that the caller works on',
        description:
          'A step draft is there for a week after its step is completed, or from some days before it is due until it is overdue. Each open file has one weekly update a week, from Monday at the property, until two weeks after its closing date.',
        querystring: z.object({
          kind: z.enum(['step', 'weekly'], 'kind must be step or weekly').default('step'),
          agent: email().optional(),
          ...paging(z.tuple([z.guid(), z.string()])),
        }),
        response: { 200: listReply(draftReply) },
      },
    },
    async ({ query: { kind, agent, cursor: [afterId, afterDraft] = ['', ''], limit }, caller }) => {
      const agents = await narrowedWorkload(deps, caller.email, agent);
      const candidates =
        kind === 'step'
          ? await contractsWithStepDrafts(deps, agents)
          : await contractsWithWeeklyUpdates(deps, agents);
      const ids = candidates.filter((id) => id >= afterId);
      const drafts: Draft[] = [];
      while (ids.length > 0 && drafts.length <= limit) {
        const found = await Promise.all(
          ids
            .splice(0, CONTRACTS_AT_ONCE)
            .map((id) => unlessUnreadable(listedOn(deps, id, caller.email, kind))),
        );
        drafts.push(
          ...found
            .flatMap((each) => each ?? [])
            .filter((each) => each.contract_id > afterId || each.draft_id > afterDraft),
        );
      }
      return toList(pageOf(drafts, limit, (draft) => [draft.contract_id, draft.draft_id]));
    },
  );

  api.get(
    '/contract/drafts',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: "A contract's step drafts, and an introduction for each of its people",
        description: 'Someone who has been introduced or invited at their present address has an `outcome`.',
        querystring: z.object({ contract_id: contractId }),
        response: { 200: listReply(draftReply) },
      },
    },
    async ({ query, caller }) => {
      const scene = await openScene(deps, query.contract_id, caller);
      return {
        Items: await toReplies(deps, scene, await draftsOn(deps, scene, ['step', 'introduction'])),
        next: null,
      };
    },
  );

  api.post(
    '/contract/draft/discard',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: 'Discard a draft for the whole team, which also stops it from going by itself',
        description: '409 if it has been sent, or is no longer needed.',
        body: z.object({ contract_id: contractId, draft_id: draftId }),
        response: { 200: z.object({}) },
      },
    },
    async (request) => {
      const { contract_id: id, draft_id } = request.body;
      await changeActivity(deps, request, id, async (activity) => {
        const scene = await loadScene(deps, id, request.caller.email, activity);
        return discardDraft(scene, await draftsOn(deps, scene, ['step', 'introduction', 'weekly']), draft_id);
      });
      return {};
    },
  );
}
