import type { Activity } from '#domain/contracts/activity/activity.ts';
import type { MessageEvent, WrittenMessage } from '#domain/contracts/activity/message.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { type Decision, refuseField } from '#domain/decision.ts';
import { type NewMessage, writeMessage } from '#domain/messages/write-message.ts';
import type { WorkerDependencies } from '../../dependencies.ts';
import { checkLimits, LimitReached } from '../../limits/limits.ts';
import { isAdmitted } from '../../people/new-addresses.ts';
import { tieToDraft } from '../drafts/tie-to-draft.ts';
import { limitsOn } from './limits.ts';
import { loadScene } from './scene.ts';

const INSTEAD = 'You can copy the text and send it yourself';

/** The limits are only looked at here, so that the sender is told at once. They are counted when the mail is queued. */
async function requireRoom(
  { db, clock }: WorkerDependencies,
  contract: Contract,
  { to, templateId }: WrittenMessage,
): Promise<void> {
  for (const { name, email } of to) {
    await checkLimits(db, limitsOn(contract, email, templateId), clock()).catch((error: unknown) => {
      if (error instanceof LimitReached)
        error.message = `Today's limit on messages stops this one to ${name ?? email}. ${INSTEAD}`;
      throw error;
    });
  }
}

/** The decision of every command that sends a message. Throws `LimitReached` at a daily limit. */
export async function decideMessage(
  deps: WorkerDependencies,
  activity: Activity,
  sender: string,
  message: NewMessage,
): Promise<Decision<MessageEvent>> {
  const scene = await loadScene(deps, message.contract_id, sender, activity);
  const tied = await tieToDraft(deps, scene, message);
  if (!tied.ok) return tied;
  const decision = writeMessage(scene, tied.message);
  const [event] = decision.ok ? decision.events : [];
  if (event?.type !== 'MessageWritten') return decision;

  await requireRoom(deps, scene.contract, event.data);
  for (const { email } of event.data.to) {
    if (!(await isAdmitted(deps.db, scene.contract.agent.email, email, scene.now.slice(0, 10))))
      return refuseField(
        'person_ids',
        `The limit of new addresses for today has been reached. ${INSTEAD}`,
        'too-many',
      );
  }
  return decision;
}
