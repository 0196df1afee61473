import { z } from 'zod';
import { contractId } from '../contracts/input.ts';
import { MAX_PEOPLE } from '../contracts/party.ts';
import { email } from '../input/email.ts';
import { boundedList } from '../input/list.ts';
import { clearable, note, requiredLine } from '../input/text.ts';
import { stepId } from '../plans/input.ts';

export const MAX_BODY_LENGTH = 10_000;
export const MAX_SIGNATURE_LENGTH = 1000;
export const MAX_ATTACHMENTS = 10;

/** The agent is no party, and so has no `person_id` of their own. */
export const THE_AGENT = 'agent';

export const messageText = {
  subject: requiredLine('Subject'),
  body: note('Message', MAX_BODY_LENGTH)
    .min(1, 'Message is required')
    .describe('Plain text with merge fields, such as `{{buyer_name}}`. `GET /merge-fields` lists them'),
};

export const templateId = requiredLine('template_id', 64);
export const draftId = requiredLine('draft_id');

const distinct = (ids: string[]): string[] => [...new Set(ids)];

export const messageInput = z.object({
  contract_id: contractId,
  person_ids: z
    .array(requiredLine('person_ids'), 'person_ids must be a list')
    .min(1, 'Choose whom to write to')
    .max(MAX_PEOPLE + 1, `A message can go to at most ${MAX_PEOPLE + 1} people`)
    .overwrite(distinct)
    .describe(`Each gets a copy of their own. \`${THE_AGENT}\` is the contract's agent`),
  addresses: boundedList(
    z.object({ person_id: requiredLine('person_id'), email: email() }, 'An address must be an object'),
    MAX_PEOPLE + 1,
    { notAList: 'addresses must be a list', tooLong: `addresses can have at most ${MAX_PEOPLE + 1} items` },
  )
    .optional()
    .describe("The readers' addresses as the sender saw them. 409 if one has changed"),
  ...messageText,
  document_ids: z
    .array(requiredLine('document_ids'), 'document_ids must be a list')
    .max(MAX_ATTACHMENTS, `A message can have at most ${MAX_ATTACHMENTS} documents`)
    .overwrite(distinct)
    .optional()
    .describe('Their current versions are attached. Every reader must be allowed to see them'),
  step_id: clearable(stepId)
    .optional()
    .describe('The step that `{{step_title}}` and `{{step_due}}` are about'),
  template_id: clearable(templateId).optional().describe('The template that the text started from'),
  draft_id: clearable(draftId)
    .optional()
    .describe(
      'The draft that this settles. 409 if someone already has. Unless given, a waiting one with this template and one of these readers',
    ),
});

export const messageIds = z.object({
  contract_id: contractId,
  message_id: z.guid('message_id must be a UUID').toLowerCase(),
});

export const signatureInput = z.object({
  signature: clearable(note('Signature', MAX_SIGNATURE_LENGTH)).describe(
    "Null is the account's name, brokerage and phone",
  ),
});

export type MessageInput = z.output<typeof messageInput>;
export type MessageIds = z.output<typeof messageIds>;
