import type { WallClock } from '#domain/calendar/wall-clock.ts';
import { isOverdue, progressOf } from '#domain/contract/progress.ts';
import type { ContractRecord, StepRecord } from '#domain/contract/record.ts';
import { isDone } from '#domain/contract/step.ts';
import type { StepState } from '../contracts/marks.tsx';

export interface ContractNow {
  contract: ContractRecord;
  /** The clock at the property. */
  now: WallClock;
}

/** On a cancelled contract nothing is late, and nothing is next. */
export function stepStates({ contract, now }: ContractNow): (step: StepRecord) => StepState {
  const { next } = progressOf(contract.steps);
  return (step) => {
    if (isDone(step)) return 'done';
    if (contract.cancellation) return 'later';
    if (isOverdue(step, now)) return 'overdue';
    return step === next ? 'next' : 'later';
  };
}
