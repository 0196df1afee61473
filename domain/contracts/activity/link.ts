import type { Instant } from '../../calendar/dates.ts';

/** Why a link ended although its holder still has access: a viewer lost access, or a backup was restored. */
export type Lapse = 'access' | 'restore';

/** The latest link that a party was given. `id` is not secret: the token is in a separate table. */
export interface ClientLink extends LinkViewers {
  id: string;
  /** The party's tenure and address when it was given. */
  tenure: number;
  email: string | null;
  revoked: boolean;
  /** Set if this link replaced one that lapsed, in which case its holder must be told. */
  replaces: Lapse | null;
  /** The latest mail that carried it as an invitation. `error` is null when that was sent. */
  invitation: { id: string; at: Instant; error: string | null } | null;
  /** When a mail server last accepted an invitation or a message that carried it. */
  mailedAt: Instant | null;
}

/** A team member saw a link. The two versions record what access they had at the time. */
export interface Showing {
  email: string;
  contractVersion: number;
  teamVersion: number;
}

export interface LinkViewers {
  shownTo: readonly Showing[];
  /** When 0.1.0 gave it. That release did not record who saw a link, so anyone on the team since then may have. */
  untrackedSince: Instant | null;
}
