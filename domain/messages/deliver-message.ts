import type { Activity } from '../contracts/activity/activity.ts';
import type { Addressed, MessageEvent, Wording, WrittenMessage } from '../contracts/activity/message.ts';
import { refuseEdit } from '../contracts/rights.ts';
import { accept, type Decision, refuse } from '../decision.ts';
import type { Routed } from '../mail-route.ts';
import type { Attached } from './attachments.ts';
import type { MessageScene } from './readers.ts';
import { type Copy, problemsOf, render } from './render.ts';

export interface DeliveryIds {
  messageId: string;
  personId: string;
}

export function isQueued({ correspondence }: Activity, { messageId, personId }: DeliveryIds): boolean {
  const deliveries = correspondence.messages.get(messageId)?.deliveries ?? [];
  return deliveries.some((each) => each.personId === personId && each.status === 'queued');
}

/** One reader's copy as it is to be sent now, or why it no longer may be. */
export function copyToSend(
  scene: MessageScene,
  written: Omit<WrittenMessage, 'to'>,
  { personId, email }: Addressed,
): { copy: Copy; attached: Attached[] } | { withheld: string } {
  const { contract, account, brokerage, sender } = scene;
  if (contract.archive) return { withheld: 'The contract was deleted' };
  if (refuseEdit(contract, { email: sender, team: account.team, brokerage }))
    return { withheld: 'Its sender no longer works on the contract' };

  const { subject, body, stepId, attachments, signature } = written;
  const document_ids = attachments.map(({ documentId }) => documentId);
  const rendering = render(
    scene,
    { person_ids: [personId], subject, body, step_id: stepId, document_ids },
    signature,
  );
  const {
    copies: [copy],
    attached,
  } = rendering;
  if (copy?.reader.email !== email) return { withheld: 'This address is no longer theirs on the contract' };
  const [problem] = problemsOf(rendering);
  if (problem) return { withheld: problem.message };
  const replaced = attachments.find(({ sha256 }, place) => attached[place]?.sha256 !== sha256);
  return replaced ? { withheld: `“${replaced.name}” has changed since it was attached` } : { copy, attached };
}

type Outcome = (Wording & Routed) | { reason: string };

/** Records what became of one reader's copy, once. */
export function recordDelivery(
  activity: Activity,
  ids: DeliveryIds,
  outcome: Outcome,
): Decision<MessageEvent> {
  const { messageId, personId } = ids;
  const message = activity.correspondence.messages.get(messageId);
  const email = message?.deliveries.find((each) => each.personId === personId)?.email;
  if (!message || !email || !isQueued(activity, ids)) return accept();
  const delivery = { messageId, personId, email };
  if ('reason' in outcome)
    return accept({ type: 'MessageFailed', data: { ...delivery, title: message.title, ...outcome } });
  return accept({ type: 'MessageSent', data: { ...delivery, ...outcome } });
}

export function dismissFailure({ correspondence }: Activity, messageId: string): Decision<MessageEvent> {
  const message = correspondence.messages.get(messageId);
  if (!message) return refuse('not-found', 'There is no such message');
  const isNew = message.deliveries.some(({ status, dismissed }) => status === 'failed' && !dismissed);
  return isNew
    ? accept({ type: 'MessageFailureDismissed', data: { messageId, title: message.title } })
    : accept();
}
