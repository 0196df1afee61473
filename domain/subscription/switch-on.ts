import type { Aggregate, DomainEvent } from '../aggregate.ts';
import type { Instant } from '../calendar/dates.ts';
import { accept, type Decision } from '../decision.ts';

/** The server ran with billing on for the first time. No trial starts before this. */
export type BillingSwitchedOn = DomainEvent<'BillingSwitchedOn', Record<string, never>>;

/** One stream for the whole server, whose state is when that happened. */
export const billingSwitchAggregate: Aggregate<Instant | null, BillingSwitchedOn> = {
  category: 'billing',
  initial: null,
  evolve: (_, event) => event.recordedAt,
};

export function switchOn(since: Instant | null): Decision<BillingSwitchedOn> {
  return since ? accept() : accept({ type: 'BillingSwitchedOn', data: {} });
}
