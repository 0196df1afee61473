import { labelOf } from '#domain/contracts/party.ts';
import { coordinatorOf } from '#domain/contracts/working-team.ts';
import { type MessageDraft, messageOf } from '#domain/messages/drafts/draft.ts';
import type { MessageScene } from '#domain/messages/readers.ts';
import { problemsOf, render } from '#domain/messages/render.ts';
import type { JudgedDraft } from '#workers/messages/drafts/step-drafts.ts';
import { namesOf } from '../../contracts/named-people.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { Draft } from './schemas.ts';

export type AnyDraft = MessageDraft & Partial<JudgedDraft>;

function stepOf({ occasion }: AnyDraft): Draft['step'] {
  if (!occasion) return null;
  const { step, message } = occasion;
  return { step_id: step.id, title: step.title, when: message.when, date: step.completedOn ?? step.dueDate };
}

export async function toReplies(
  deps: Dependencies,
  scene: MessageScene,
  drafts: readonly AnyDraft[],
): Promise<Draft[]> {
  const { contract } = scene;
  const { address, apartment, timeZone } = contract.property;
  const emails = drafts.flatMap(
    ({ outcome, verdict }) => outcome?.by ?? (verdict && 'sender' in verdict ? verdict.sender : []),
  );
  const personOf = await namesOf(deps, emails);
  return drafts.map((draft) => {
    const { template, outcome, verdict } = draft;
    return {
      contract_id: contract.id,
      address,
      apartment,
      agent_email: contract.agent.email,
      coordinator_email: coordinatorOf(contract),
      draft_id: draft.id,
      kind: draft.kind,
      template_id: template.id,
      template_name: template.name,
      subject: template.subject,
      body: template.body,
      step: stepOf(draft),
      readers: draft.readers.map(({ personId, name, email, party, noMail }) => ({
        person_id: personId,
        name,
        email,
        label: party ? labelOf(party) : 'Agent',
        no_mail: noMail,
      })),
      problem: outcome ? null : (problemsOf(render(scene, messageOf(scene, draft)))[0]?.message ?? null),
      caution: draft.caution,
      sends_itself:
        verdict && 'sendsAt' in verdict
          ? { by: personOf(verdict.sender), ...verdict.sendsAt, time_zone: timeZone }
          : null,
      held: verdict && 'held' in verdict ? verdict.held : null,
      outcome: outcome && { how: outcome.how, at: outcome.at, by: outcome.by ? personOf(outcome.by) : null },
    };
  });
}
