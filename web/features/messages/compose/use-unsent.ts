import { useRef, useState } from 'react';
import { useBeforeUnload } from 'react-router-dom';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { newId } from '#web/shared/api/idempotency.ts';
import type { MessageStart } from '#web/shared/contract/write-message.ts';
import { useLoggedIn } from '#web/shared/session/session.ts';
import type { ListedTemplate } from '../templates/api.ts';
import { begin, readersFor } from './begin.ts';
import { forgetUnsent, keepUnsent, placeOf, type Unsent, unsentOn } from './unsent.ts';

export interface Writing {
  unsent: Unsent;
  /** The other messages that were begun on this contract. */
  others: Unsent[];
  /** It was found as it had been left. */
  isResumed: boolean;
  /** It holds something that closing should not throw away. */
  isWorthKeeping: boolean;
  hasTyping: boolean;
  change(fields: Partial<Unsent['message']>, rest?: Partial<Unsent>): void;
  applyTemplate(template: ListedTemplate): void;
  chooseStep(stepId: string | null): void;
  /** Once it is sent, keeps the same words as a new message to these readers. */
  continueWith(personIds: string[]): void;
  forget(): void;
  startOver(): void;
}

/** The message in the composer. Every change is kept at once. */
export function useUnsent(
  start: MessageStart,
  contract: ContractRecord,
  templates: readonly ListedTemplate[],
): Writing {
  const { email } = useLoggedIn();
  const [found] = useState(() => unsentOn(email, start.contract_id));
  const own = found.find((each) => placeOf(each.start) === placeOf(start));
  const [unsent, setUnsent] = useState(() => own ?? begin(start, contract, templates, email));
  const [isResumed, setResumed] = useState(own !== undefined);
  // An answer from the server changes the message as it is then, not as it was at the click.
  const latest = useRef(unsent);
  const { message, given } = unsent;
  const hasTyping = (['subject', 'body'] as const).some(
    (field) => message[field].trim() !== '' && message[field] !== given[field],
  );
  useBeforeUnload((event) => {
    if (hasTyping) event.preventDefault();
  });

  const change: Writing['change'] = (fields, rest) => {
    latest.current = { ...latest.current, ...rest, message: { ...latest.current.message, ...fields } };
    setUnsent(latest.current);
    keepUnsent(email, latest.current);
  };

  const usualReaders = (to: ListedTemplate['to'], stepId: string | null | undefined): string[] =>
    unsent.hasOwnReaders || to.length === 0 ? message.person_ids : readersFor(to, contract, stepId, email);

  function forget(): void {
    forgetUnsent(email, start);
    setResumed(false);
  }

  return {
    unsent,
    others: found.filter((each) => each !== own),
    isResumed,
    isWorthKeeping:
      hasTyping || unsent.isTried || message.document_ids.length > (start.document_ids?.length ?? 0),
    hasTyping,
    change,
    forget,
    continueWith: (person_ids) =>
      change({ person_ids, draft_id: null }, { key: newId(), hasOwnReaders: true }),
    applyTemplate({ template_id, subject, body, to }): void {
      change(
        { template_id, subject, body, person_ids: usualReaders(to, message.step_id) },
        { given: { subject, body } },
      );
    },
    chooseStep(step_id): void {
      const to = templates.find(({ template_id }) => template_id === message.template_id)?.to ?? [
        'responsible',
      ];
      change({ step_id, person_ids: usualReaders(to.includes('responsible') ? to : [], step_id) });
    },
    startOver(): void {
      forget();
      latest.current = begin(start, contract, templates, email);
      setUnsent(latest.current);
    },
  };
}
