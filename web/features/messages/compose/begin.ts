import type { ContractRecord } from '#domain/contracts/record.ts';
import { THE_AGENT } from '#domain/messages/input.ts';
import { type Addressee, peopleFor } from '#domain/messages/templates/template.ts';
import { newId } from '#web/shared/api/idempotency.ts';
import type { MessageStart } from '#web/shared/contract/write-message.ts';
import type { ListedTemplate } from '../templates/api.ts';
import type { Unsent } from './unsent.ts';

export const BLANK_BODY = '{{greeting}}\n\n';

/** A template's usual readers on this contract, without the writer. */
export function readersFor(
  to: Addressee[],
  contract: ContractRecord,
  stepId: string | null | undefined,
  user: string,
): string[] {
  const step = contract.steps.find(({ step_id }) => step_id === stepId);
  return peopleFor({ to }, contract, step).filter((id) => id !== THE_AGENT || contract.agent_email !== user);
}

function colleagueOn(contract: ContractRecord, email: string, user: string): string[] {
  if (email === user) return [];
  if (email === contract.agent_email) return [THE_AGENT];
  return contract.people
    .filter((each) => each.email === email)
    .map(({ person_id }) => person_id)
    .slice(0, 1);
}

/** The message that the composer opens with. */
export function begin(
  start: MessageStart,
  contract: ContractRecord,
  templates: readonly ListedTemplate[],
  user: string,
): Unsent {
  const { contract_id, person_ids, step_id = null, template_id = null, draft_id = null } = start;
  const template = templates.find((each) => each.template_id === template_id);
  const given = {
    subject: start.subject ?? template?.subject ?? (step_id ? '{{address}}: {{step_title}}' : '{{address}}'),
    body: start.body ?? template?.body ?? BLANK_BODY,
  };
  return {
    start,
    message: {
      contract_id,
      person_ids:
        person_ids ??
        (start.colleague
          ? colleagueOn(contract, start.colleague, user)
          : readersFor(template?.to ?? ['responsible'], contract, step_id, user)),
      ...given,
      document_ids: start.document_ids ?? [],
      step_id,
      template_id,
      draft_id,
    },
    given,
    hasOwnReaders: person_ids !== undefined,
    key: newId(),
    isTried: false,
  };
}
