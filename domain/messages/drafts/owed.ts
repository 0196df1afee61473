import { wallClockAt } from '../../calendar/wall-clock.ts';
import type { Correspondence, MessageEvent } from '../../contracts/activity/message.ts';
import { accept, type Decision, type Refused, refuseField } from '../../decision.ts';
import type { PlanMessage } from '../../plans/plan-message.ts';
import type { MessageInput } from '../input.ts';
import { isAboutItsStep } from '../merge/fill.ts';
import type { MessageScene } from '../readers.ts';
import { attemptAt, occasionIdOf } from './attempt.ts';
import type { MessageDraft } from './draft.ts';
import { introductionId, takesIntroductions } from './introductions.ts';
import { occasionsOf } from './occasions.ts';
import { takesWeeklyUpdates, weeklyId } from './weekly.ts';

const NOT_OWED = refuseField(
  'draft_id',
  'This draft is no longer needed: the contract or the day has changed since it was opened',
  'conflict',
);

/** Whether what brought a draft still holds. `messages` are those of the contract's plan. */
export function isOwed(scene: MessageScene, messages: readonly PlanMessage[], draftId: string): boolean {
  const { contract, today } = scene;
  const now = wallClockAt(scene.now, contract.property.timeZone);
  return [
    ...occasionsOf(contract, messages, now).map(({ id }) => id),
    ...takesIntroductions(scene).map(introductionId),
    ...(takesWeeklyUpdates(scene) ? [weeklyId(today)] : []),
  ].includes(occasionIdOf(draftId));
}

/** Two people can have one draft open, and only the first may act on it. */
function refuseSettled({ drafts }: Correspondence, draftId: string): Refused | undefined {
  const outcome = drafts.get(draftId);
  if (!outcome || outcome.how === 'copied') return undefined;
  return refuseField(
    'draft_id',
    `This draft was already ${outcome.how} ${outcome.by ? `by ${outcome.by}` : 'automatically'}`,
    'conflict',
  );
}

/** A draft can stay open on a screen while its step is reopened or its date moved. */
export function refuseUnowed(
  scene: MessageScene,
  messages: readonly PlanMessage[],
  draftId: string,
): Refused | undefined {
  const { correspondence } = scene.activity;
  const settled = refuseSettled(correspondence, draftId);
  if (settled) return settled;
  const current = attemptAt(correspondence, occasionIdOf(draftId));
  return draftId === current.draftId && isOwed(scene, messages, draftId) ? undefined : NOT_OWED;
}

/** Someone who picks a draft's template and writes to its reader has sent that draft, and it must not go again. */
export function draftMetBy(
  { template_id, step_id, person_ids }: MessageInput,
  drafts: readonly MessageDraft[],
): MessageDraft | undefined {
  return drafts.find(
    ({ template, stepId, readers, outcome }) =>
      !outcome &&
      template.id === template_id &&
      (stepId === step_id || !isAboutItsStep(template)) &&
      readers.some(({ personId }) => person_ids.includes(personId)),
  );
}

/** `drafts` are the contract's, of every kind. */
export function discardDraft(
  { activity: { correspondence } }: MessageScene,
  drafts: readonly MessageDraft[],
  draftId: string,
): Decision<MessageEvent> {
  if (correspondence.drafts.get(draftId)?.how === 'discarded') return accept();
  const draft = drafts.find(({ id, outcome }) => id === draftId && !outcome);
  return draft
    ? accept({ type: 'DraftDiscarded', data: { draftId, name: draft.template.name } })
    : (refuseSettled(correspondence, draftId) ?? NOT_OWED);
}
