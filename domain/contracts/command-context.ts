import type { Instant } from '../calendar/dates.ts';
import type { TeamMember } from '../identity/account.ts';
import type { Roster } from '../teams/roster.ts';
import type { Contract } from './contract.ts';

/** Everything that a command needs from outside the contract, so that deciding stays pure. */
export interface CommandContext {
  /** The verified address of the user who runs the command. */
  email: string;
  /** The team of the contract's agent. */
  team: readonly TeamMember[];
  /** The contract's brokerage, as it is now. Deleting needs it, and so does a finished file, which is read-only without it. */
  brokerage?: Roster | null;
  now: Instant;
  newId(): string;
}

/** All that the caller's right to change a contract depends on. */
export type Editor = Pick<CommandContext, 'email' | 'team' | 'brokerage'>;

export interface Supervision extends Omit<CommandContext, 'newId'> {
  /** The contract's brokerage, as it is now. */
  brokerage: Roster | null;
}

/** For a command on a contract's activity stream. The caller's rights on the contract are already checked. */
export interface ActivityContext extends Omit<CommandContext, 'newId'> {
  contract: Contract;
}
