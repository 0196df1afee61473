import type { Instant } from '../../calendar/dates.ts';

/** Why a link ended although its holder is still welcome: someone who saw it lost their access, or a backup was restored. */
export type Lapse = 'access' | 'restore';

/** The latest link that a party was given. Its secret is in a table of its own: `id` opens nothing. */
export interface ClientLink extends Shown {
  id: string;
  /** The party's tenure and address when it was given. */
  tenure: number;
  email: string | null;
  revoked: boolean;
  /** Set if it took the place of one that lapsed, so that its holder is owed word of it. */
  replaces: Lapse | null;
  /** The latest mail that carried it as an invitation. `error` is null when that was sent. */
  invitation: { id: string; at: Instant; error: string | null } | null;
}

/** A member of the team was shown a link, with the access that these versions of the contract and the team gave them. */
export interface Showing {
  email: string;
  contractVersion: number;
  teamVersion: number;
}

export interface Shown {
  shownTo: readonly Showing[];
  /** When 0.1.0 gave it. That release did not record who saw a link, so anyone on the team since then may have. */
  untrackedSince: Instant | null;
}
