import type { Recorded } from '../aggregate.ts';
import type { Instant } from '../calendar/dates.ts';
import type { ActivityEvent } from '../contracts/activity/activity.ts';
import type { MessageEvent, WrittenMessage } from '../contracts/activity/message.ts';

/** `local` is this server's own mailbox, and `delayed` a queued copy that the mail server has not taken yet. */
export const COPY_STATUSES = ['queued', 'delayed', 'sent', 'local', 'failed', 'copied'] as const;

export interface CopyRecord {
  person_id: string;
  name: string | null;
  email: string | null;
  status: (typeof COPY_STATUSES)[number];
  reason: string | null;
  /** As this reader got them. Null until then. */
  subject: string | null;
  text: string | null;
}

export interface MessageRecord {
  message_id: string;
  /** Its place among the contract's activity. */
  number: number;
  sender: string;
  written_at: Instant;
  title: string;
  /** With their merge fields. Null for a message that was only copied. */
  subject: string | null;
  body: string | null;
  step_id: string | null;
  template_id: string | null;
  automatic: boolean;
  documents: { document_id: string; name: string }[];
  readers: CopyRecord[];
}

type Placed = Pick<MessageRecord, 'number' | 'written_at'>;

function fromWritten(data: WrittenMessage, placed: Placed): MessageRecord {
  const { messageId, sender, title, subject, body, stepId, templateId, automatic, attachments, to } = data;
  return {
    ...placed,
    message_id: messageId,
    sender,
    title,
    subject,
    body,
    step_id: stepId,
    template_id: templateId,
    automatic,
    documents: attachments.map(({ documentId, name }) => ({ document_id: documentId, name })),
    readers: to.map(({ personId, name, email }) => ({
      person_id: personId,
      name,
      email,
      status: 'queued',
      reason: null,
      subject: null,
      text: null,
    })),
  };
}

function fromCopied(
  data: Extract<MessageEvent, { type: 'MessageCopied' }>['data'],
  placed: Placed,
): MessageRecord {
  const { messageId, sender, personId, name, email, subject, text, templateId } = data;
  return {
    ...placed,
    message_id: messageId,
    sender,
    title: subject,
    subject: null,
    body: null,
    step_id: null,
    template_id: templateId,
    automatic: false,
    documents: [],
    readers: [{ person_id: personId, name, email, status: 'copied', reason: null, subject, text }],
  };
}

/** A contract's messages with their words, oldest first. */
export function messagesIn(events: readonly Recorded<ActivityEvent>[]): MessageRecord[] {
  const messages = new Map<string, MessageRecord>();
  function update(
    { messageId, personId }: { messageId: string; personId: string },
    outcome: Partial<CopyRecord>,
  ): void {
    const reader = messages.get(messageId)?.readers.find(({ person_id }) => person_id === personId);
    if (reader) Object.assign(reader, outcome);
  }
  for (const { type, data, version, recordedAt } of events) {
    const placed = { number: version, written_at: recordedAt };
    if (type === 'MessageWritten') messages.set(data.messageId, fromWritten(data, placed));
    if (type === 'MessageCopied') messages.set(data.messageId, fromCopied(data, placed));
    if (type === 'MessageFailed') update(data, { status: 'failed', reason: data.reason });
    if (type === 'MessageSent')
      update(data, {
        status: data.via === 'smtp' ? 'sent' : 'local',
        subject: data.subject,
        text: data.text,
      });
  }
  return [...messages.values()];
}
