import type { SerializedError } from '@reduxjs/toolkit';
import { useState } from 'react';
import type { Conflict } from '#domain/decision.ts';
import { describeWriteFailure, type Failure, failureOf } from '../server/failure.ts';

type Stored = Record<string, string | null>;

export interface Edit<Values> {
  values: Values;
  set(changes: Partial<Values>): void;
  /** The fields that were typed in, and for the server, the values that they began from. */
  changes: Partial<Values>;
  was: Stored;
  errors: Failure['fields'];
  problem: string | undefined;
  fail(error: Failure | SerializedError): void;
}

const tellClash = ({ label, theirs }: Conflict): string =>
  `Someone else has just changed the ${label.toLowerCase()} to ${theirs ? `“${theirs}”` : 'blank'}.`;

/**
 * A few fields as they are typed, over what was `stored` when the form opened. After a clash the other
 * person's value is named, and saving again replaces it.
 */
export function useEdit<Values extends Record<string, string>>(
  initial: Values,
  stored: Stored,
): Edit<Values> {
  const [began] = useState(initial);
  const [values, setValues] = useState(initial);
  const [was, setWas] = useState(stored);
  const [failure, setFailure] = useState<Pick<Edit<Values>, 'errors' | 'problem'>>();

  function fail(error: Failure | SerializedError): void {
    const refusal = failureOf(error);
    const clashes = refusal.body?.conflicts ?? [];
    if (clashes.length > 0) {
      setWas({
        ...was,
        ...Object.fromEntries(clashes.map(({ field, theirs }) => [field, theirs?.toString() ?? null])),
      });
      const problem = `${clashes.map(tellClash).join(' ')} Save again to put yours in its place, or cancel to keep theirs.`;
      setFailure({ errors: {}, problem });
      return;
    }
    const isMarked = Object.keys(refusal.fields).some((field) => field in values);
    const problem = isMarked
      ? 'Nothing was saved. Please check the marked fields.'
      : describeWriteFailure(refusal);
    setFailure({ errors: refusal.fields, problem });
  }

  const changed = Object.entries(values).filter(([field, value]) => value !== began[field]);
  return {
    values,
    set: (changes) => setValues((current) => ({ ...current, ...changes })),
    changes: Object.fromEntries(changed) as Partial<Values>,
    was,
    errors: failure?.errors ?? {},
    problem: failure?.problem,
    fail,
  };
}
