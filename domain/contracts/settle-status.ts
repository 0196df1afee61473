import { type Contract, closingStepOf } from './contract.ts';
import type { ContractChange } from './evolve.ts';
import { isDone } from './step.ts';

/** Nobody closes a contract by hand: unless cancelled, it is closed exactly while every step is done. */
export function settleStatus(contract: Contract): ContractChange[] {
  if (contract.cancellation) return [];
  const isClosed = contract.status === 'Closed';
  if (!contract.steps.every(isDone)) return isClosed ? [{ type: 'ContractReopened', data: {} }] : [];
  const closing = closingStepOf(contract);
  const closedOn = closing.completedOn ?? closing.dueDate;
  if (!isClosed) return [{ type: 'ContractClosed', data: { closedOn } }];
  return closedOn === contract.closedOn ? [] : [{ type: 'ClosingDayCorrected', data: { closedOn } }];
}
