import { accept } from '#domain/decision.ts';
import { messageOf } from '#domain/messages/drafts/draft.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { derivedId } from '#event-store/streams.ts';
import { agentsSendingAutomatically } from '#projections/messages/libraries-view.ts';
import type { Job } from '#projections/runner/job.ts';
import { LimitReached } from '../../limits/limits.ts';
import { loadLibraries } from '../templates.ts';
import { loadScene } from '../written/scene.ts';
import { decideMessage } from '../written/send.ts';
import { contractsWithStepDrafts } from './candidates.ts';
import { noteResumption } from './last-restore.ts';
import { type DraftDependencies, stepDraftsOf } from './step-drafts.ts';

/**
 * Tries one of a contract's drafts that are due, and returns its id. All of it is decided on the activity that the
 * message is appended to, so another worker, or someone who sends or discards the draft meanwhile, wins outright.
 */
async function tryNext(
  deps: DraftDependencies,
  contractId: string,
  agent: string,
  tried: readonly string[],
): Promise<string | undefined> {
  let chosen: string | undefined;
  await deps.activities
    .execute(contractId, {
      actor: { kind: 'system' },
      async decide(activity, now) {
        chosen = undefined;
        // The event is dated `now`, so judged at a later instant it could show a wait that was cut short.
        const scene = { ...(await loadScene(deps, contractId, agent, activity)), now };
        for (const { verdict, ...draft } of await stepDraftsOf(deps, scene)) {
          if (!verdict || 'held' in verdict || !verdict.isDue || tried.includes(draft.id)) continue;
          chosen = draft.id;
          const id = derivedId('draft', contractId, draft.id);
          return decideMessage(deps, activity, verdict.sender, {
            ...messageOf(scene, draft),
            id,
            automatic: true,
          });
        }
        return accept();
      },
    })
    // The draft stays on Today, which tells of the limit.
    .catch((error: unknown) => error instanceof LimitReached || Promise.reject(error));
  return chosen;
}

async function sendFor(deps: DraftDependencies, agent: string, stopping: AbortSignal): Promise<void> {
  const { team } = (await loadLibraries(deps, agent, null)).libraries;
  const contractIds = await contractsWithStepDrafts(
    deps,
    [{ agent, side: 'both' }],
    ({ template }) => team?.approvals.has(template) ?? false,
  );
  for (const contractId of contractIds) {
    const tried: string[] = [];
    while (!stopping.aborted) {
      const draftId = await unlessUnreadable(tryNext(deps, contractId, agent, tried));
      if (!draftId) break;
      tried.push(draftId);
    }
  }
}

/** Sends the step drafts whose templates a team has turned on. */
export function automaticDraftsJob(deps: DraftDependencies): Job {
  return {
    name: 'automatic drafts',
    everyMs: 60_000,
    async run(stopping): Promise<void> {
      await noteResumption(deps);
      for (const agent of await agentsSendingAutomatically(deps.db))
        if (!stopping.aborted) await unlessUnreadable(sendFor(deps, agent, stopping));
    },
  };
}
