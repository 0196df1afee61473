import type { Refused } from '#domain/decision.ts';
import { draftMetBy, refuseUnowed } from '#domain/messages/drafts/owed.ts';
import { stepDrafts } from '#domain/messages/drafts/step-drafts.ts';
import { weeklyUpdate } from '#domain/messages/drafts/weekly.ts';
import type { MessageScene } from '#domain/messages/readers.ts';
import type { NewMessage } from '#domain/messages/write-message.ts';
import type { WorkerDependencies } from '../../dependencies.ts';
import { draftSourcesOf, messagesOfPlan } from './plan-messages.ts';

/** The message with the draft that it settles, if any, whether or not its sender began from that draft. */
export async function tieToDraft(
  deps: WorkerDependencies,
  scene: MessageScene,
  message: NewMessage,
): Promise<{ ok: true; message: NewMessage } | Refused> {
  const { contract } = scene;
  const { draft_id, template_id } = message;
  if (draft_id)
    return refuseUnowed(scene, await messagesOfPlan(deps, contract.plan), draft_id) ?? { ok: true, message };
  if (!template_id) return { ok: true, message };
  const { messages, templates } = await draftSourcesOf(deps, contract);
  const all = [...templates.values()];
  const weekly = weeklyUpdate(scene, all);
  const draft = draftMetBy(message, [...stepDrafts(scene, messages, all), ...(weekly ? [weekly] : [])]);
  return { ok: true, message: { ...message, draft_id: draft?.id ?? null } };
}
