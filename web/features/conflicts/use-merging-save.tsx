import type { SerializedError } from '@reduxjs/toolkit';
import { type ReactNode, useRef, useState } from 'react';
import {
  describeWriteFailure,
  type Failure,
  failureOf,
  isEarlierTryStored,
  isUnconfirmed,
} from '../server/failure.ts';
import { useOneKey, type WithKey } from '../server/idempotency.ts';
import type { Merged } from './clash.ts';
import { ConflictDialog } from './conflict-dialog.tsx';

const MERGED =
  'Nothing was saved, because someone else saved first. Their changes are now shown with yours: please check them, and save again.';

/** For a `send` that has something new to show before it may save. */
export const LOOK_AGAIN: Failure = { status: 409, message: MERGED, fields: {} };

export type Outcome = Failure | SerializedError | undefined;

/** `Stored` is the record as the server gives it, and `Draft` is what the form holds. */
export interface MergingForm<Stored, Draft> {
  /** Saves `draft` as an edit of `base`, and gives the failure if there is one. */
  send(base: Stored, draft: Draft, keyed: WithKey): Promise<Outcome>;
  /** Gives nothing when there is no newer version to merge with, and the server's refusal is then shown. */
  load(): Promise<Stored | undefined>;
  /** One of `tries`, if there are any, was stored although its answer was lost, and `draft` corrects it. */
  merge(base: Stored, draft: Draft, latest: Stored, tries: readonly Draft[]): Merged<Draft>;
  /** The form goes on from this version, with this typing. */
  adopt(latest: Stored, draft: Draft): void;
  savedBy?(latest: Stored): string;
}

export interface MergingSave<Stored, Draft> {
  save(base: Stored, draft: Draft): Promise<void>;
  isSaving: boolean;
  /** Why the last try failed, until the next or until `forget`. */
  problem: string | undefined;
  errors: Failure['fields'];
  forget(): void;
  /** To be rendered outside the form's element. */
  dialog: ReactNode;
}

interface Question<Stored, Draft> extends Merged<Draft> {
  latest: Stored;
  isCorrection: boolean;
}

// What was edited may also have been removed meanwhile.
const isOvertaken = (failure: Failure): boolean =>
  Boolean(failure.body?.conflicts) || failure.status === 404 || isEarlierTryStored(failure);

/**
 * Saves a form that someone else may have saved first. It then lays the typing over their version. Where both changed
 * one thing, it asks which to keep and saves. Otherwise it shows the result, to be saved again. A correction
 * of a try whose answer was lost is laid over that try in the same way, and saved at once.
 */
export function useMergingSave<Stored, Draft>(form: MergingForm<Stored, Draft>): MergingSave<Stored, Draft> {
  const [isSaving, setSaving] = useState(false);
  const [failure, setFailure] = useState<Failure>();
  const [question, setQuestion] = useState<Question<Stored, Draft>>();
  const { keyed, renew } = useOneKey();
  /** What was sent under the present key with no sure answer. */
  const tries = useRef<Draft[]>([]);

  function startAfresh(): void {
    renew();
    tries.current = [];
  }

  async function send(base: Stored, draft: Draft): Promise<Failure | undefined> {
    let wasSent = false;
    const error = await form.send(base, draft, (body) => {
      wasSent = true;
      return keyed(body);
    });
    const failure = error && failureOf(error);
    if (wasSent && !failure) startAfresh();
    // A form may go on changing the object that it gave.
    if (failure && (isUnconfirmed(failure) || failure.status === 500))
      tries.current.push(structuredClone(draft));
    return failure;
  }

  async function attempt(base: Stored, draft: Draft): Promise<Failure | undefined> {
    const refusal = await send(base, draft);
    if (!refusal) return undefined;
    const isCorrection = isEarlierTryStored(refusal);
    const latest = isOvertaken(refusal) ? await form.load() : undefined;
    if (!latest) return refusal;
    const merged = form.merge(base, draft, latest, isCorrection ? tries.current : []);
    if (merged.clashes.length > 0) {
      setQuestion({ ...merged, latest, isCorrection });
      return undefined;
    }
    form.adopt(latest, merged.draft);
    if (!isCorrection) return LOOK_AGAIN;
    startAfresh();
    const outcome = await attempt(latest, merged.draft);
    return outcome === LOOK_AGAIN ? refusal : outcome;
  }

  async function save(base: Stored, draft: Draft): Promise<void> {
    setFailure(undefined);
    setSaving(true);
    setFailure(await attempt(base, draft).finally(() => setSaving(false)));
  }

  function settle({ latest, isCorrection }: Question<Stored, Draft>, draft: Draft): Promise<void> {
    setQuestion(undefined);
    if (isCorrection) startAfresh();
    form.adopt(latest, draft);
    return save(latest, draft);
  }

  return {
    save,
    isSaving,
    problem: failure && describeWriteFailure(failure),
    errors: failure && !isOvertaken(failure) ? failure.fields : {},
    forget: () => setFailure(undefined),
    dialog: question && (
      <ConflictDialog
        clashes={question.clashes}
        savedBy={form.savedBy?.(question.latest)}
        onSettle={(settled) => settle(question, settled(question.draft))}
        onClose={() => setQuestion(undefined)}
      />
    ),
  };
}
