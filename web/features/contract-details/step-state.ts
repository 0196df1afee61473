import type { WallClock } from '#domain/calendar/wall-clock.ts';
import { isOverdue } from '#domain/contract/progress.ts';
import type { StepRecord } from '#domain/contract/record.ts';
import { isDone } from '#domain/contract/step.ts';
import type { StepState } from '../contracts/marks.tsx';

export function stateOf(step: StepRecord, next: StepRecord | undefined, now: WallClock): StepState {
  if (isDone(step)) return 'done';
  if (isOverdue(step, now)) return 'overdue';
  return step === next ? 'next' : 'later';
}
