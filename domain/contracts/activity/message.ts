import type { DomainEvent, Recorded } from '../../aggregate.ts';
import type { Instant } from '../../calendar/dates.ts';
import type { Routed } from '../../mail-route.ts';

/** Someone whom a message is for, as they were when it was written. */
export interface Addressed {
  personId: string;
  name: string | null;
  email: string;
}

export interface Attachment {
  documentId: string;
  name: string;
  sha256: string;
}

/** Where a message came from. */
interface Origin {
  templateId: string | null;
  draftId: string | null;
}

export interface WrittenMessage extends Origin {
  messageId: string;
  sender: string;
  /** The subject as filled for the first reader. It names the message in lists. */
  title: string;
  /** These two still hold their merge fields. */
  subject: string;
  body: string;
  signature: string;
  stepId: string | null;
  to: Addressed[];
  attachments: Attachment[];
  /** Nobody saw it first, since the team had turned that on for its template. */
  automatic: boolean;
}

/** What one reader got. Their link is named in `text`, but its address is left out. */
export interface Wording {
  subject: string;
  text: string;
}

type Delivery = Pick<WrittenMessage, 'messageId'> & Omit<Addressed, 'name'>;

export type MessageEvent =
  /** Someone on the team wrote to people on the contract. Each reader's copy is filled in when it is sent. */
  | DomainEvent<'MessageWritten', WrittenMessage>
  /** A mail server or the local mailbox (`via`) accepted one reader's copy. */
  | DomainEvent<'MessageSent', Delivery & Wording & Routed>
  /** One reader's copy was withheld or could not be delivered, and will not be tried again. */
  | DomainEvent<'MessageFailed', Delivery & { title: string; reason: string }>
  /** The team has seen a message's failures so far. */
  | DomainEvent<'MessageFailureDismissed', Pick<WrittenMessage, 'messageId' | 'title'>>
  /** Someone took one reader's copy, to send it by their own means. */
  | DomainEvent<
      'MessageCopied',
      Origin &
        Wording & {
          messageId: string;
          sender: string;
          personId: string;
          name: string | null;
          email: string | null;
        }
    >
  /** The team chose not to send a draft. */
  | DomainEvent<'DraftDiscarded', { draftId: string; name: string }>;

export interface DeliveryState extends Addressed {
  status: 'queued' | 'sent' | 'failed';
  reason: string | null;
  dismissed: boolean;
}

/** The words stay in the events, so that a long correspondence does not weigh on every command. */
export interface Message extends Origin {
  id: string;
  sender: string;
  title: string;
  writtenAt: Instant;
  deliveries: DeliveryState[];
}

/** What was last done with a draft. It has no event before that, since it follows from the contract. */
export interface DraftOutcome {
  how: 'sent' | 'copied' | 'discarded';
  at: Instant;
  /** Null if it went by itself. */
  by: string | null;
  /** A draft is copied for one person at a time, and still waits for the others. */
  copiedFor: string[];
}

export interface Correspondence {
  /** By id, oldest first. */
  messages: ReadonlyMap<string, Message>;
  copies: number;
  /** By the draft's id. */
  drafts: ReadonlyMap<string, DraftOutcome>;
}

export const NO_CORRESPONDENCE: Correspondence = { messages: new Map(), copies: 0, drafts: new Map() };

export const isMessageEvent = (event: DomainEvent): event is MessageEvent =>
  /^(?:Message|Draft)/.test(event.type);

export function withMessageEvent(
  before: Correspondence,
  { type, data, actor, recordedAt: at }: Recorded<MessageEvent>,
): Correspondence {
  function settle(
    draftId: string | null,
    how: DraftOutcome['how'],
    copiedFor: string[] = [],
  ): Correspondence['drafts'] {
    const earlier = draftId ? before.drafts.get(draftId) : undefined;
    if (!draftId || (how === 'copied' && earlier && earlier.how !== how)) return before.drafts;
    const by = actor.kind === 'user' ? actor.email : null;
    return new Map(before.drafts).set(draftId, {
      how,
      at,
      by,
      copiedFor: [...(earlier?.copiedFor ?? []), ...copiedFor],
    });
  }

  function change(id: string, to: (delivery: DeliveryState) => DeliveryState): Correspondence {
    const message = before.messages.get(id);
    if (!message) throw new Error(`A message cannot begin with ${type}.`);
    return {
      ...before,
      messages: new Map(before.messages).set(id, { ...message, deliveries: message.deliveries.map(to) }),
    };
  }

  switch (type) {
    case 'MessageWritten': {
      const { messageId: id, sender, title, to, templateId, draftId } = data;
      const deliveries = to.map(
        (each): DeliveryState => ({ ...each, status: 'queued', reason: null, dismissed: false }),
      );
      const messages = new Map(before.messages).set(id, {
        id,
        sender,
        title,
        writtenAt: at,
        deliveries,
        templateId,
        draftId,
      });
      return { ...before, messages, drafts: settle(draftId, 'sent') };
    }
    case 'MessageSent':
      return change(data.messageId, (each) =>
        each.personId === data.personId ? { ...each, status: 'sent' } : each,
      );
    case 'MessageFailed':
      return change(data.messageId, (each) =>
        each.personId === data.personId ? { ...each, status: 'failed', reason: data.reason } : each,
      );
    case 'MessageFailureDismissed':
      return change(data.messageId, (each) => ({ ...each, dismissed: each.status === 'failed' }));
    case 'MessageCopied':
      return {
        ...before,
        copies: before.copies + 1,
        drafts: settle(data.draftId, 'copied', [data.personId]),
      };
    case 'DraftDiscarded':
      return { ...before, drafts: settle(data.draftId, 'discarded') };
    default:
      throw new Error(`This release does not know the activity event ${type satisfies never}.`);
  }
}
