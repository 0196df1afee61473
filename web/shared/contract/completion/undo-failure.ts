import { type Failure, isUnconfirmed } from '#web/shared/api/failure.ts';

/** The server words a conflict for someone who is editing a form, which Undo is not. */
export function describeUndoFailure(failure: Failure): string {
  if (failure.body?.conflicts) return 'Not undone, because someone else changed this since.';
  return `${isUnconfirmed(failure) ? 'Undo was not confirmed.' : 'Not undone.'} ${failure.message}`;
}
