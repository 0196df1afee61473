import type { MessageEvent } from '../contracts/activity/message.ts';
import { refuseEdit } from '../contracts/rights.ts';
import { accept, type Decision, type Refused, refuse, refuseField, refuseFields } from '../decision.ts';
import type { MessageInput } from './input.ts';
import { plainText } from './merge/fill.ts';
import { findReader, type MessageScene } from './readers.ts';
import { type Copy, type Problem, problemsOf, render } from './render.ts';
import { signatureOf } from './signature.ts';

export const MAX_MESSAGES = 1000;

export interface NewMessage extends MessageInput {
  id: string;
  automatic?: boolean;
}

function refuseProblems(problems: readonly Problem[]): Refused | undefined {
  const fields: Record<string, string> = {};
  for (const { field, message } of problems) fields[field] ??= message;
  return problems.length > 0 ? refuseFields(fields) : undefined;
}

/** A card keeps its id when its person is replaced, so the id alone does not say whom the sender meant. */
function refuseReaddressed(
  scene: MessageScene,
  { person_ids, addresses = [] }: NewMessage,
): Refused | undefined {
  const changed = addresses
    .filter(({ person_id }) => person_ids.includes(person_id))
    .flatMap(({ person_id, email: seen }) => {
      const reader = findReader(scene, person_id);
      return reader && reader.email !== seen ? `${seen} is now ${reader.email ?? 'blank'}` : [];
    });
  return changed.length > 0
    ? refuseField(
        'addresses',
        `An address has changed since you looked: ${changed.join(', ')}. Please review it again`,
        'conflict',
      )
    : undefined;
}

function refuseWriting(scene: MessageScene, message: NewMessage): Refused | undefined {
  const { contract, account, brokerage, sender } = scene;
  const { correspondence } = scene.activity;
  if (correspondence.messages.size + correspondence.copies >= MAX_MESSAGES)
    return refuse('invalid', `A contract can have at most ${MAX_MESSAGES.toLocaleString('en-US')} messages`);
  return (
    refuseEdit(contract, { email: sender, team: account.team, brokerage }) ??
    refuseReaddressed(scene, message)
  );
}

const originOf = ({
  template_id,
  draft_id,
}: NewMessage): { templateId: string | null; draftId: string | null } => ({
  templateId: template_id ?? null,
  draftId: draft_id ?? null,
});

/** It goes to all of its readers or to none, so that the sender can mend it and send it again. */
export function writeMessage(scene: MessageScene, message: NewMessage): Decision<MessageEvent> {
  if (scene.activity.correspondence.messages.has(message.id)) return accept();
  const rendering = render(scene, message);
  const refused = refuseWriting(scene, message) ?? refuseProblems(problemsOf(rendering));
  if (refused) return refused;
  const { id: messageId, subject, body, step_id, automatic = false } = message;
  return accept({
    type: 'MessageWritten',
    data: {
      messageId,
      sender: scene.sender,
      title: rendering.copies[0]?.subject ?? subject,
      subject,
      body,
      signature: signatureOf(scene.senderAccount),
      stepId: step_id ?? null,
      to: rendering.copies.flatMap(({ reader: { personId, name, email } }) =>
        email ? { personId, name, email } : [],
      ),
      attachments: rendering.attached.map(({ documentId, name, sha256 }) => ({ documentId, name, sha256 })),
      automatic,
      ...originOf(message),
    },
  });
}

/** One reader's copy for the sender to pass on. It is checked like a mail, but the reader need not take mail from us. */
export function copyToPassOn(scene: MessageScene, message: NewMessage): { ok: true; copy: Copy } | Refused {
  const { copies, problems } = render(scene, message);
  const [copy] = copies;
  const refused = refuseWriting(scene, message) ?? refuseProblems([...problems, ...(copy?.problems ?? [])]);
  if (refused) return refused;
  return copy && copies.length === 1
    ? { ok: true, copy }
    : refuseField('person_ids', 'Copy it for one person at a time');
}

export function recordCopy(
  sender: string,
  message: NewMessage,
  { reader, subject, parts }: Copy,
): Decision<MessageEvent> {
  const { personId, name, email } = reader;
  return accept({
    type: 'MessageCopied',
    data: {
      messageId: message.id,
      sender,
      personId,
      name,
      email,
      subject,
      text: plainText(parts),
      ...originOf(message),
    },
  });
}
