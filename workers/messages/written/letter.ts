import type { Instant } from '#domain/calendar/dates.ts';
import type { ActivityEvent } from '#domain/contracts/activity/activity.ts';
import type { Addressed, WrittenMessage } from '#domain/contracts/activity/message.ts';
import { accept } from '#domain/decision.ts';
import { copyToSend, isQueued, recordDelivery } from '#domain/messages/deliver-message.ts';
import { isOwed } from '#domain/messages/drafts/owed.ts';
import { plainText } from '#domain/messages/merge/fill.ts';
import { INVITATION } from '#domain/messages/templates/built-in.ts';
import { recordInvitation } from '#domain/people/links/give-link.ts';
import { eventsOf, parseStream } from '#event-store/streams.ts';
import type { WorkerDependencies } from '../../dependencies.ts';
import type { LetterKind } from '../../letters.ts';
import { consumeIfAllowed, DAY_MS } from '../../limits/limits.ts';
import type { Letter } from '../../outbox/letter.ts';
import { queueMail, recordUnsent } from '../../outbox/outbox.ts';
import { recipientOf } from '../../people/recipients.ts';
import { messagesOfPlan } from '../drafts/plan-messages.ts';
import { readAttachments } from './attachments.ts';
import { type Delivery, deliveryOf, keyOf, recordFailure } from './deliveries.ts';
import { limitsOn, MESSAGE } from './limits.ts';
import { linkIn } from './link.ts';
import { loadScene } from './scene.ts';
import { messageWording } from './wording.ts';

/** Copied from the event, so that sending need not read the stream's events again. */
interface Details {
  written: Omit<WrittenMessage, 'to'>;
  writtenAt: Instant;
  reader: Addressed;
}

const DAYS_TO_SEND = 3;

/** The letter, or why it is withheld. */
async function write(
  deps: WorkerDependencies,
  delivery: Delivery,
  { written, writtenAt, reader }: Details,
): Promise<Letter | string | null> {
  const scene = await loadScene(deps, delivery.contractId, written.sender);
  if (!isQueued(scene.activity, delivery)) return null;
  if (Date.parse(scene.now) - Date.parse(writtenAt) > DAYS_TO_SEND * DAY_MS)
    return `It could not be sent within ${DAYS_TO_SEND} days`;
  const sendable = copyToSend(scene, written, reader);
  if ('withheld' in sendable) return sendable.withheld;
  if (written.draftId && !isOwed(scene, await messagesOfPlan(deps, scene.contract.plan), written.draftId))
    return 'Its draft was no longer needed: the contract or the day had changed';

  const { copy, attached } = sendable;
  const read = await readAttachments(deps.documents, delivery.contractId, attached);
  if ('damaged' in read) return `The stored copy of “${read.damaged}” is missing or has been altered`;
  const link = await linkIn(deps, scene.contract, copy, { kind: 'system' });
  if (!link.ok) return link.refusal.message;
  const recipient = await recipientOf(deps.db, reader.email);
  if (!recipient) throw new Error('An address was added, and has no token.');

  const { id, invitation } = scene.activity.links.get(reader.personId) ?? {};
  const hasHadLink = id === link.linkId && invitation?.error === null;
  const invitesWith = link.linkId && (written.templateId === INVITATION || !hasHadLink) ? [link.linkId] : [];
  const sending = {
    publicUrl: deps.publicUrl,
    token: recipient.token,
    linkUrl: link.url,
    isPrivateLink: link.linkId !== undefined,
    isAutomatic: written.automatic,
  };
  return {
    ...messageWording(scene, copy, sending),
    attachments: read.files,
    about: [copy.subject, plainText(copy.parts), ...invitesWith],
  };
}

/** One reader's copy of a message that someone on the team wrote. */
export const messageLetter: LetterKind = {
  kind: MESSAGE,

  queuedBy: {
    type: 'MessageWritten',
    async react(stored, tx, { contracts }): Promise<void> {
      const [event] = eventsOf<ActivityEvent>([stored]);
      const contract = await contracts.load(parseStream(stored.stream).id);
      if (event?.type !== 'MessageWritten' || !contract) return;
      const { to, ...written } = event.data;
      for (const reader of to) {
        const key = keyOf({
          contractId: contract.id,
          messageId: written.messageId,
          personId: reader.personId,
        });
        const details: Details = { written, writtenAt: stored.recordedAt, reader };
        const mail = { key, kind: MESSAGE, to: reader.email, details, bulk: true };
        const hasRoom = await consumeIfAllowed(
          tx,
          limitsOn(contract, reader.email, written.templateId),
          stored.recordedAt,
        );
        await (hasRoom
          ? queueMail(tx, mail)
          : recordUnsent(tx, mail, "The day's limit on messages had been reached"));
      }
    },
  },

  async compose({ key, details }, deps): Promise<Letter | null> {
    const letter = await write(deps, deliveryOf(key), details as Details);
    if (typeof letter !== 'string') return letter;
    await recordFailure(deps, deliveryOf(key), letter);
    return null;
  },

  /** A copy that first brings someone their link is also their invitation. */
  async afterDelivery(
    { key, to: email, about: [subject = '', text = '', linkId], ...outcome },
    { activities },
  ): Promise<void> {
    const delivery = deliveryOf(key);
    const { error, ...route } = outcome;
    await activities.execute(delivery.contractId, {
      actor: { kind: 'system' },
      decide(activity) {
        if (!isQueued(activity, delivery)) return accept();
        const { messageId: invitationId, personId: partyId } = delivery;
        const decisions = [
          recordDelivery(
            activity,
            delivery,
            error === null ? { subject, text, ...route } : { reason: error },
          ),
          ...(linkId
            ? [recordInvitation(activity, { invitationId, linkId, partyId, email, ...outcome })]
            : []),
        ];
        return accept<ActivityEvent>(
          ...decisions.flatMap((decision) => (decision.ok ? decision.events : [])),
        );
      },
    });
  },
};
