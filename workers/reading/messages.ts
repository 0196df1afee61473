// What the server and its child process say to each other.
import type { Contract } from '#domain/contracts/contract.ts';
import type { AmendmentReading, ContractReading, Progress } from '#domain/reading/reading.ts';
import type { ReadingLimits } from './limits.ts';

export interface Task {
  path: string;
  /** The contract that the file amends. Without it, the file is read as a new contract. */
  amends?: Contract;
  /** Reads the file as a contract if it holds one, although `amends` is given. */
  prefersContract?: boolean;
  limits: ReadingLimits;
}

export type Reading = ContractReading | AmendmentReading;

export type Report =
  | { type: 'progress'; progress: Progress }
  | { type: 'reading'; reading: Reading }
  | { type: 'unreadable'; message: string }
  | { type: 'other-paper'; message: string }
  | { type: 'failure'; stack: string };
