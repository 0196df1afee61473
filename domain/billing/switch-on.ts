import type { Aggregate, DomainEvent } from '../aggregate.ts';
import type { Instant } from '../calendar/dates.ts';
import { accept, type Decision } from '../decision.ts';

/** The server ran with billing on for the first time. No trial starts before this. */
type BillingSwitchedOn = DomainEvent<'BillingSwitchedOn', Record<string, never>>;

/** One stream for the whole server. Its state is the time when billing was switched on. */
export const billingSwitchAggregate: Aggregate<Instant | null, BillingSwitchedOn> = {
  category: 'billing',
  initial: null,
  evolve(_since, { type, recordedAt }): Instant {
    if (type === 'BillingSwitchedOn') return recordedAt;
    throw new Error(`This release does not know the billing event ${type satisfies never}.`);
  },
};

export function switchOn(since: Instant | null): Decision<BillingSwitchedOn> {
  return since ? accept() : accept({ type: 'BillingSwitchedOn', data: {} });
}
