import type { DraftOutcome } from '../../contracts/activity/message.ts';
import type { MessageInput } from '../input.ts';
import { findReader, type MessageScene, type Reader, whyNoAccess, whyNoMail } from '../readers.ts';
import type { Template } from '../templates/template.ts';

export const DRAFT_KINDS = ['step', 'introduction', 'weekly'] as const;

export interface DraftReader extends Reader {
  /** Why we may not mail them. The others still get it. */
  noMail: string | null;
}

/**
 * A message that is owed. It is never stored: it follows from the contract, its plan and the day, so undoing what
 * brought it takes it away, and a rebuild or a restore adds none.
 */
export interface MessageDraft {
  /** Names the occasion, so the log can say that it has been dealt with. */
  id: string;
  kind: (typeof DRAFT_KINDS)[number];
  template: Template;
  stepId: string | null;
  readers: DraftReader[];
  /** Why it should go only if someone picks it out, and never by default. */
  caution: string | null;
  /** Null while it waits. `invited`: another mail brought the link that an introduction is there to bring. */
  outcome: (Pick<DraftOutcome, 'at' | 'by'> & { how: DraftOutcome['how'] | 'invited' }) | null;
}

export function draftReaders(scene: MessageScene, personIds: readonly string[]): DraftReader[] {
  return personIds
    .flatMap((id) => findReader(scene, id) ?? [])
    .map((reader) => ({ ...reader, noMail: whyNoAccess(scene, reader) ?? whyNoMail(scene, reader) ?? null }));
}

export const mailable = (readers: readonly DraftReader[]): DraftReader[] =>
  readers.filter(({ noMail }) => !noMail);

/** The draft as it is sent if nobody edits it. */
export const messageOf = (
  { contract }: MessageScene,
  { id, template, stepId, readers }: MessageDraft,
): MessageInput => ({
  contract_id: contract.id,
  person_ids: mailable(readers).map(({ personId }) => personId),
  subject: template.subject,
  body: template.body,
  step_id: stepId,
  template_id: template.id,
  draft_id: id,
});

/** A draft that was copied for some of its readers still waits for the others. */
export function progressOf(
  { activity }: MessageScene,
  id: string,
  readers: DraftReader[],
): Pick<MessageDraft, 'readers' | 'outcome'> {
  const outcome = activity.correspondence.drafts.get(id) ?? null;
  if (outcome?.how !== 'copied') return { readers, outcome };
  const rest = readers.filter(({ personId }) => !outcome.copiedFor.includes(personId));
  return mailable(rest).length > 0 ? { readers: rest, outcome: null } : { readers, outcome };
}
