import { datesMissingFrom } from '#domain/messages/dates-missing.ts';
import type { Part } from '#domain/messages/merge/reader-view.ts';
import type { MessageScene } from '#domain/messages/readers.ts';
import { type Composition, render } from '#domain/messages/render.ts';
import { authorOf, bylineOf, headingOf, LINK_LABEL } from '#workers/messages/written/wording.ts';
import { senderName } from '#workers/outbox/letter.ts';
import { WIRE_FRAUD } from '#workers/people/safeguards.ts';
import type { MessagePreview } from './schemas.ts';

function toReply(part: Part): MessagePreview['readers'][number]['parts'][number] {
  if (part.type === 'link') return { type: 'link', label: LINK_LABEL };
  if (part.type === 'paragraph') return part;
  return { type: 'list', items: part.items.map(({ isLate, ...item }) => ({ ...item, late: isLate })) };
}

export function previewOf(scene: MessageScene, message: Composition): MessagePreview {
  const { copies, attached, problems } = render(scene, message);
  return {
    from: senderName(authorOf(scene)),
    reply_to: scene.sender,
    heading: headingOf(scene),
    warning: { title: WIRE_FRAUD.title, text: WIRE_FRAUD.text },
    documents: attached.map(({ documentId, name, size }) => ({ document_id: documentId, name, size })),
    caution: datesMissingFrom(
      scene,
      message,
      copies.map(({ reader }) => reader),
    ),
    problems,
    readers: copies.map((copy) => ({
      person_id: copy.reader.personId,
      name: copy.reader.name,
      email: copy.reader.email,
      subject: copy.subject,
      byline: bylineOf(scene, copy, false),
      parts: copy.parts.map(toReply),
      problems: copy.problems,
      no_mail: copy.noMail,
    })),
  };
}
