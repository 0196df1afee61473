import type { SerializedError } from '@reduxjs/toolkit';
import { type ReactNode, useState } from 'react';
import { describeWriteFailure, type Failure, failureOf } from '../server/failure.ts';
import type { Clash, Merged } from './clash.ts';
import { ConflictDialog } from './conflict-dialog.tsx';

const MERGED =
  'Nothing was saved, because someone else saved first. Their changes are now shown with yours: please check them, and save again.';

/** For a `send` that has something new to show before it may save. */
export const LOOK_AGAIN: Failure = { status: 409, message: MERGED, fields: {} };

export type Outcome = Failure | SerializedError | undefined;

/** `Stored` is the record as the server gives it, and `Draft` is what the form holds. */
export interface MergingForm<Stored, Draft> {
  /** Saves `draft` as an edit of `base`, and gives the failure if there is one. */
  send(base: Stored, draft: Draft): Promise<Outcome>;
  /** Gives nothing when there is no newer version to merge with, and the server's refusal is then shown. */
  load(): Promise<Stored | undefined>;
  merge(base: Stored, draft: Draft, latest: Stored): Merged<Draft>;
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

// What was edited may also have been removed meanwhile.
const isOvertaken = ({ status, body }: Failure): boolean => Boolean(body?.conflicts) || status === 404;

/**
 * Saves a form that someone else may have saved first. It then lays the typing over their version. Where both changed
 * one thing, it asks which to keep and saves. Otherwise it shows the result, to be saved again.
 */
export function useMergingSave<Stored, Draft>(form: MergingForm<Stored, Draft>): MergingSave<Stored, Draft> {
  const [isSaving, setSaving] = useState(false);
  const [failure, setFailure] = useState<Failure>();
  const [question, setQuestion] = useState<Merged<Draft> & { latest: Stored }>();

  async function attempt(base: Stored, draft: Draft): Promise<Failure | undefined> {
    const error = await form.send(base, draft);
    if (!error) return undefined;
    const refusal = failureOf(error);
    const latest = isOvertaken(refusal) ? await form.load() : undefined;
    if (!latest) return refusal;
    const merged = form.merge(base, draft, latest);
    if (merged.clashes.length > 0) {
      setQuestion({ ...merged, latest });
      return undefined;
    }
    form.adopt(latest, merged.draft);
    return LOOK_AGAIN;
  }

  async function save(base: Stored, draft: Draft): Promise<void> {
    setFailure(undefined);
    setSaving(true);
    setFailure(await attempt(base, draft).finally(() => setSaving(false)));
  }

  function settle(latest: Stored, merged: Draft, yielded: Clash<Draft>[]): Promise<void> {
    const draft = yielded.reduce((soFar, { takeTheirs }) => takeTheirs(soFar), merged);
    setQuestion(undefined);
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
        onSettle={(yielded) => settle(question.latest, question.draft, yielded)}
        onClose={() => setQuestion(undefined)}
      />
    ),
  };
}
