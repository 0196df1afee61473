import type { Contract } from './contract.ts';
import { applyChange, type ContractChange } from './evolve.ts';

/** The events of a command so far, and the contract as they would leave it. */
export class Draft {
  readonly events: ContractChange[] = [];
  contract: Contract;

  constructor(contract: Contract) {
    this.contract = contract;
  }

  add(events: readonly ContractChange[]): void {
    this.events.push(...events);
    this.contract = events.reduce(applyChange, this.contract);
  }
}
