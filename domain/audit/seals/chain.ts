import { type Aggregate, type DomainEvent, emailOf } from '../../aggregate.ts';
import type { CalendarDate, Instant } from '../../calendar/dates.ts';
import { todayAt } from '../../calendar/wall-clock.ts';
import { accept, type Decision, refuse } from '../../decision.ts';

/** What the log keeps of a seal. */
export interface SealRecord {
  number: number;
  hash: string;
  previous: string | null;
  sealedAt: Instant;
  /** The daily seal is mailed. One that somebody asked for is downloaded. */
  daily: boolean;
  contracts: number;
  faults: number;
  /** `failed`: the server has a timestamp authority, which gave no stamp. */
  stamp: 'none' | 'failed' | 'stamped';
}

export type SealEvent =
  /** A seal was made, of a brokerage's records or an agent's. */
  | DomainEvent<'RecordsSealed', SealRecord>
  /** An agent asked for a daily seal of their own contracts, or stopped it. */
  | DomainEvent<'DailySealSwitched', { email: string; on: boolean }>;

export interface SealChain {
  /** Oldest first. `by` is null for the server's own. */
  seals: (SealRecord & { version: number; by: string | null })[];
  /** The agent who has asked for a daily seal. A brokerage gets one without asking. */
  dailyFor: string | null;
}

/** A chain shares the id of its brokerage, or of its agent's account. */
export const sealChainAggregate: Aggregate<SealChain, SealEvent> = {
  category: 'seals',
  initial: { seals: [], dailyFor: null },
  evolve(chain, { type, data, version, actor }): SealChain {
    switch (type) {
      case 'RecordsSealed':
        return { ...chain, seals: [...chain.seals, { ...data, version, by: emailOf(actor) }] };
      case 'DailySealSwitched':
        return { ...chain, dailyFor: data.on ? data.email : null };
      default:
        throw new Error(`This release does not know the seal event ${type satisfies never}.`);
    }
  },
};

/** A seal's day begins when it is night all over the mainland. */
export const sealDayAt = (instant: Instant): CalendarDate => todayAt(instant, 'America/Los_Angeles');

export function lastDailySealOn({ seals }: SealChain): CalendarDate | null {
  const last = seals.findLast(({ daily }) => daily);
  return last ? sealDayAt(last.sealedAt) : null;
}

export const OVERTAKEN = refuse('conflict', 'Another seal was made at the same moment. Please try again');

/** A chain has no fork, and one daily seal a day. */
export function recordSeal(chain: SealChain, seal: SealRecord): Decision<SealEvent> {
  if (seal.daily && lastDailySealOn(chain) === sealDayAt(seal.sealedAt)) return accept();
  if (seal.previous !== (chain.seals.at(-1)?.hash ?? null)) return OVERTAKEN;
  return accept({ type: 'RecordsSealed', data: seal });
}

export function switchDailySeal({ dailyFor }: SealChain, email: string, on: boolean): Decision<SealEvent> {
  return on === (dailyFor !== null) ? accept() : accept({ type: 'DailySealSwitched', data: { email, on } });
}
