import { wallClockAt } from '../../calendar/wall-clock.ts';
import type { MessageEvent } from '../../contracts/activity/message.ts';
import { accept, type Decision, type Refused, refuseField } from '../../decision.ts';
import type { PlanMessage } from '../../plans/plan-message.ts';
import type { MessageScene } from '../readers.ts';
import { refuseSettled } from '../write-message.ts';
import type { MessageDraft } from './draft.ts';
import { introductionId, takesIntroductions } from './introductions.ts';
import { occasionsOf } from './occasions.ts';
import { takesWeeklyUpdates, weeklyId } from './weekly.ts';

const NOT_OWED = refuseField(
  'draft_id',
  'This draft is no longer needed: the contract or the day has changed since it was opened',
  'conflict',
);

/** A draft can stay open on a screen while its step is reopened or its date moved. */
export function refuseStale(
  scene: MessageScene,
  messages: readonly PlanMessage[],
  draftId: string,
): Refused | undefined {
  const { contract, today } = scene;
  const now = wallClockAt(scene.now, contract.property.timeZone);
  const owed = [
    ...occasionsOf(contract, messages, now).map((occasion) => occasion.draftId),
    ...takesIntroductions(scene).map((party) => introductionId(scene, party)),
    ...(takesWeeklyUpdates(contract) ? [weeklyId(today)] : []),
  ];
  return owed.includes(draftId) ? undefined : NOT_OWED;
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
