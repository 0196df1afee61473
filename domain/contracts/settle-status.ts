import { type Contract, closingStepOf } from './contract.ts';
import type { ContractChange } from './evolve.ts';
import { isDone } from './step.ts';

/** Derives the status: unless cancelled, a contract is closed exactly when every step is done. */
export function settleStatus(contract: Contract): ContractChange[] {
  if (contract.cancellation) return [];
  const isClosed = contract.status === 'Closed';
  if (!contract.steps.every(isDone)) return isClosed ? [{ type: 'ContractReopened', data: {} }] : [];
  const closing = closingStepOf(contract);
  const closedOn = closing.completedOn ?? closing.dueDate;
  if (!isClosed) return [{ type: 'ContractClosed', data: { closedOn } }];
  return closedOn === contract.closedOn ? [] : [{ type: 'ClosingDayCorrected', data: { closedOn } }];
}
