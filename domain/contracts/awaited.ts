import type { WallClock } from '../calendar/wall-clock.ts';
import { isOverdue } from './progress.ts';
import type { ContractRecord, StepRecord } from './record.ts';
import { isDone } from './step.ts';

type Closing = Pick<ContractRecord, 'closing_date' | 'closed_on'>;
type Timed = Pick<StepRecord, 'due_date' | 'timing'>;

/** The step is meant for after the closing, as a late possession is, and did not merely overrun a short escrow. */
export function outlastsClosing(step: Timed, { closing_date }: Pick<Closing, 'closing_date'>): boolean {
  return step.due_date > closing_date && (step.timing?.anchor ?? 'closing') === 'closing';
}

/** The sale has closed, and this open step led up to it: all that remains is for the team to tick it off. */
export function isLeftOver(step: Timed, contract: Closing): boolean {
  return contract.closed_on !== null && !outlastsClosing(step, contract);
}

/** Such a step is late only to the team. Nobody else can do anything about it. */
export function isAgentsOwn({ responsible }: Pick<StepRecord, 'responsible'>): boolean {
  return responsible === 'agent';
}

/** Whether people outside the team are still told that a step is due. `now` is the clock at the property. */
export function isAwaitedOutside(step: StepRecord, contract: Closing, now: WallClock): boolean {
  return !isDone(step) && !isLeftOver(step, contract) && !(isAgentsOwn(step) && isOverdue(step, now));
}

/** The steps that the record's reader is told are due or overdue. Nothing is, on a cancelled contract. */
export function awaitedSteps(contract: ContractRecord, now: WallClock): StepRecord[] {
  if (contract.cancellation) return [];
  const isInside = contract.rights.includes('internal');
  return contract.steps.filter((step) => (isInside ? !isDone(step) : isAwaitedOutside(step, contract, now)));
}

/** The open steps that the record's reader is offered to finish with the closing. */
export function restOf(contract: ContractRecord): StepRecord[] {
  const isInside = contract.rights.includes('internal');
  return contract.steps.filter(
    (step) =>
      !isDone(step) &&
      step.role !== 'closing' &&
      !outlastsClosing(step, contract) &&
      (isInside || !isAgentsOwn(step)),
  );
}
