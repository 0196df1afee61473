import { type RawBuilder, sql } from 'kysely';
import type { Aggregate } from '#domain/aggregate.ts';
import { type Brokerage, type BrokerageEvent, brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import type { View } from '../runner/view.ts';
import { heldAt, type Valid, withPeriod } from './periods.ts';

interface BrokeragePast {
  brokerage: Brokerage | null;
  policies: Valid<{ review_days: number; keep_years: number }>[];
}

const brokeragePastAggregate: Aggregate<BrokeragePast, BrokerageEvent> = {
  category: brokerageAggregate.category,
  initial: { brokerage: null, policies: [] },
  evolve(past, event): BrokeragePast {
    const brokerage = brokerageAggregate.evolve(past.brokerage, event);
    if (!brokerage) return past;
    const policy = { review_days: brokerage.reviewDays, keep_years: brokerage.keepYears };
    return { brokerage, policies: withPeriod(past.policies, policy, event.recordedAt) };
  },
};

/** A row for each span of time in which a brokerage's review period and years of keeping stayed the same. */
export const officePoliciesView: View<BrokeragePast> = {
  name: 'office_policies',
  version: 1,
  schema: `
    create table office_policies (
      brokerage_id uuid,
      valid_from timestamptz,
      valid_to timestamptz,
      review_days int not null,
      keep_years int not null,
      primary key (brokerage_id, valid_from)
    );
  `,
  key: ['brokerage_id', 'valid_from'],
  aggregate: brokeragePastAggregate,
  rowsOf: ({ policies }, id) => policies.map((period) => ({ brokerage_id: id, ...period })),
};

/** SQL join: `p` is the policy of contract `f`'s brokerage at an instant. */
export const withPolicy = (at: Parameters<typeof heldAt>[1]): RawBuilder<unknown> =>
  sql`left join office_policies p on p.brokerage_id = f.brokerage_id and ${heldAt('p', at)}`;
