import { z } from 'zod';
import { COPY_STATUSES } from '#domain/messages/message-record.ts';
import { namedPerson } from '../../contracts/named-people.ts';
import { instantReply } from '../../http/schemas.ts';

const optionalText = z.string().nullable();

export const writtenReply = z.object({ contract_id: z.string(), message_id: z.string() });

const problem = z.object({
  field: z.enum(['person_ids', 'subject', 'body', 'document_ids']),
  message: z.string(),
});

const part = z.discriminatedUnion('type', [
  z.object({ type: z.literal('paragraph'), text: z.string() }),
  z.object({
    type: z.literal('list'),
    items: z.array(z.object({ title: z.string(), detail: z.string(), late: z.boolean() })),
  }),
  z.object({ type: z.literal('link'), label: z.string() }),
]);

const reader = { person_id: z.string(), name: optionalText, email: optionalText };

export const previewReply = z
  .object({
    from: z.string().describe('The name that the mail comes from'),
    reply_to: z.string(),
    heading: z.string().describe('It stands at the top of every copy'),
    warning: z.object({ title: z.string(), text: z.string() }).describe('It ends every copy'),
    documents: z.array(z.object({ document_id: z.string(), name: z.string(), size: z.int() })),
    caution: optionalText.describe('What the sender should know first, such as a date that its lists lack'),
    problems: z.array(problem).describe('What stops the message, whoever reads it'),
    readers: z.array(
      z.object({
        ...reader,
        subject: z.string(),
        byline: z.string().describe('It begins their copy, and names the verified sender'),
        parts: z.array(part),
        problems: z.array(problem).describe('What stops their copy from being sent or copied'),
        no_mail: optionalText.describe('Why it cannot be mailed to them, although it can be copied'),
      }),
    ),
  })
  .meta({ id: 'MessagePreview' });

export const copiedReply = z.object({
  to: optionalText,
  subject: z.string(),
  text: z.string().describe("With the reader's link, if it has one"),
});

export const messageReply = z
  .object({
    message_id: z.string(),
    sender: namedPerson,
    written_at: instantReply,
    title: z.string().describe('The subject, as filled for the first reader'),
    subject: optionalText.describe('With its merge fields. Null if the message was only copied'),
    body: optionalText,
    step_id: optionalText,
    template_id: optionalText,
    automatic: z.boolean(),
    documents: z.array(z.object({ document_id: z.string(), name: z.string() })),
    readers: z.array(
      z.object({
        ...reader,
        status: z
          .enum(COPY_STATUSES)
          .describe(
            "`delayed` is being retried. `local` went to this server's own mailbox, and was not e-mailed",
          ),
        reason: optionalText,
        subject: optionalText,
        text: optionalText.describe('As they got it, without the address of their link'),
      }),
    ),
  })
  .meta({ id: 'Message' });

export const failureReply = z
  .object({
    contract_id: z.string(),
    address: z.string(),
    apartment: optionalText,
    message_id: z.string(),
    former_sender: optionalText.describe(
      "Null for the caller's own. Otherwise, a sender who has left the agent's team",
    ),
    title: z.string(),
    written_at: instantReply,
    ...reader,
    status: z.enum(['delayed', 'failed']),
    reason: optionalText,
  })
  .meta({ id: 'MessageFailure' });

export const mergeFieldReply = z.object({ name: z.string(), label: z.string(), group: z.string() });

export const signatureReply = z.object({
  signature: optionalText.describe('Null while `default` is used'),
  default: z.string(),
});

export type Written = z.infer<typeof writtenReply>;
export type MessagePreview = z.infer<typeof previewReply>;
export type Copied = z.infer<typeof copiedReply>;
export type ListedMessage = z.infer<typeof messageReply>;
export type MessageFailure = z.infer<typeof failureReply>;
export type Signature = z.infer<typeof signatureReply>;
