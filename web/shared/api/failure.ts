import type { SerializedError } from '@reduxjs/toolkit';
import type { FetchBaseQueryError } from '@reduxjs/toolkit/query';
import type { Conflict } from '#domain/decision.ts';

export interface Failure {
  /** The HTTP status, or 0 when no answer came. */
  status: number;
  message: string;
  /** An error message for each invalid field, by the API's name for it. */
  fields: Record<string, string>;
  /** The raw response body, for a screen that words its own errors. */
  body?: { error?: string; message?: string; code?: string; conflicts?: Conflict[] };
}

const UNREACHABLE = 'The server could not be reached. Check your connection and try again.';
const UNEXPECTED = 'Something went wrong. Please try again.';

export function toFailure(error: FetchBaseQueryError): Failure {
  // The body was not JSON, as when a proxy answers with its own error page.
  if (error.status === 'PARSING_ERROR')
    return { status: error.originalStatus, message: UNEXPECTED, fields: {} };
  if (typeof error.status !== 'number') return { status: 0, message: UNREACHABLE, fields: {} };
  const body: { error?: string; fields?: Failure['fields'] } = error.data ?? {};
  return { status: error.status, message: body.error ?? UNEXPECTED, fields: body.fields ?? {}, body };
}

/** Normalizes an RTK Query error, which is either our Failure or a serialized exception. */
export function failureOf(error: Failure | SerializedError | undefined): Failure {
  return error && 'status' in error ? error : { status: 0, message: UNEXPECTED, fields: {} };
}

/** Whether the request needs a list that an upgrade is still rebuilding. It has then stored nothing. */
export const isRebuilding = ({ body }: Failure): boolean => body?.code === 'rebuilding';

/** Whether a write may have been stored although it failed: no response came, or a gateway or 503 error did. */
export const isUnconfirmed = (failure: Failure): boolean =>
  (failure.status === 0 || failure.status > 500) && !isRebuilding(failure);

/** Whether the idempotency key was already used, by an earlier attempt with another body that was stored. */
export const isEarlierTryStored = ({ status, fields }: Failure): boolean =>
  status === 409 && 'Idempotency-Key' in fields;

export function describeWriteFailure(failure: Failure): string {
  if (isEarlierTryStored(failure))
    return 'Your earlier try was saved after all, as it stood then. What you changed since has not been saved.';
  return isUnconfirmed(failure)
    ? 'The server did not confirm this. What you typed is still here, and it is safe to try again.'
    : failure.message;
}

export const lacksSecondFactor = ({ body }: Failure): boolean => body?.code === 'second_factor_required';
