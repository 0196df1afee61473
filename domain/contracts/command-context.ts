import type { Instant } from '../calendar/dates.ts';
import type { TeamMember } from '../teams/team.ts';

/** Everything that a command needs from outside the contract, so that deciding stays pure. */
export interface CommandContext {
  /** The verified address of whoever gives the command. */
  email: string;
  /** The team of the contract's agent. */
  team: readonly TeamMember[];
  now: Instant;
  newId(): string;
}
