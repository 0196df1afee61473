import type { Instant } from '../../calendar/dates.ts';

export const SEAL_FORMAT = 'closing-countdown-seal';
export const SEAL_FORMAT_VERSION = 1;

export const MAX_SEAL_BYTES = 20 * 1024 * 1024;
export const SEAL_TOO_LARGE = 'This file is over 20 MB, so it cannot be checked here.';

/** Whose records are sealed: a brokerage's, or an agent's own. An agent's `id` is their account's. */
export interface Subject {
  kind: 'brokerage' | 'agent';
  id: string;
  /** The brokerage's name, or the agent's e-mail address. */
  name: string;
}

/** A stream's last event. Its hash covers every event before it. */
export interface End {
  version: number;
  hash: string;
}

export interface NamedContract {
  contract_id: string;
  file_number: string | null;
  address: string | null;
}

/** An end is null if that stream had no events. */
export interface SealedContract extends NamedContract {
  events: End | null;
  activity: End | null;
}

export const FINDING_KINDS = [
  'altered',
  'cut-short',
  'removed',
  'backdated',
  'damaged',
  'chain',
  'key',
  'timestamp',
] as const;

/** One way in which the records are not as a seal says. */
export interface Finding {
  kind: (typeof FINDING_KINDS)[number];
  /** Null if it concerns no one contract. */
  contract: NamedContract | null;
  /** A sentence. */
  problem: string;
}

/** A finding that was made while sealing. */
export interface SealFault extends Finding {
  /** The number of the seal that first had it. */
  found_in: number;
}

/** What a seal says of the records. */
export interface Inventory {
  contracts: SealedContract[];
  /** The ends of the subject's own streams, by name. */
  streams: Record<string, End>;
  faults: SealFault[];
}

/** The part of a seal that its hash covers. */
export interface Statement extends Inventory {
  subject: Subject;
  number: number;
  /** The seal holds every event that is dated earlier. */
  sealed_at: Instant;
  /** The hash of the seal before. */
  previous: string | null;
}

/**
 * An event gets its time before it is stored, and by its own server's clock. A seal is dated this much before it is
 * made, so that a save which was still on its way does not look backdated.
 */
export const SEAL_MARGIN_MS = 60_000;

export const dateOfSealMadeAt = (now: Instant): Instant =>
  new Date(Date.parse(now) - SEAL_MARGIN_MS).toISOString();

export const sealName = ({ number, sealed_at }: Pick<Statement, 'number' | 'sealed_at'>): string =>
  `seal-${number}-${sealed_at.slice(0, 10)}.json`;
