import type { DomainEvent, Recorded } from '../aggregate.ts';
import type { Instant } from '../calendar/dates.ts';

export interface Period {
  from: Instant;
  through: Instant;
}

type About<Data = unknown> = { subscriptionId: string } & Data;

export type BillingEvent =
  /** Stripe now knows the account as this customer. */
  | DomainEvent<'CustomerRegistered', { customerId: string }>
  /** The agent chose a plan. It gives no access until it is paid. */
  | DomainEvent<'SubscriptionOpened', About<Terms>>
  /** The plan, its price or its discount changed. */
  | DomainEvent<'SubscriptionRepriced', About<Terms>>
  /** The first period, or a renewal, was paid for. */
  | DomainEvent<'SubscriptionPaid', About<Period>>
  /** A renewal could not be charged. */
  | DomainEvent<'SubscriptionPaymentFailed', About>
  /** It will run until `endsAt` and not renew. */
  | DomainEvent<'SubscriptionCancelled', About<{ endsAt: Instant }>>
  /** The cancellation was withdrawn in time. */
  | DomainEvent<'SubscriptionResumed', About>
  /** The subscription ended, and cannot be resumed. */
  | DomainEvent<'SubscriptionEnded', About<{ endsAt: Instant }>>;

export type Standing = 'awaiting-payment' | 'paid' | 'payment-failed' | 'ended';

export interface Subscription {
  id: string;
  terms: Terms;
  standing: Standing;
  /** The last period that was paid for. */
  paid: Period | null;
  /** Null while it is set to renew. */
  endsAt: Instant | null;
}

export interface Billing {
  customerId: string | null;
  /** Oldest first. */
  subscriptions: Subscription[];
  /** The account's version at which any of this last changed, or 0. */
  version: number;
}

export const NO_BILLING: Billing = { customerId: null, subscriptions: [], version: 0 };

export function opened(id: string, terms: Terms): Subscription {
  return { id, terms, standing: 'awaiting-payment', paid: null, endsAt: null };
}

export function evolveBilling(billing: Billing, { type, data, version }: Recorded<BillingEvent>): Billing {
  const change = (id: string, changes: Partial<Subscription>): Billing => ({
    ...billing,
    version,
    subscriptions: billing.subscriptions.map((each) => (each.id === id ? { ...each, ...changes } : each)),
  });
  switch (type) {
    case 'CustomerRegistered':
      return { ...billing, version, customerId: data.customerId };
    case 'SubscriptionOpened': {
      const { subscriptionId, ...terms } = data;
      return {
        ...billing,
        version,
        subscriptions: [...billing.subscriptions, opened(subscriptionId, terms)],
      };
    }
    case 'SubscriptionRepriced': {
      const { subscriptionId, ...terms } = data;
      return change(subscriptionId, { terms });
    }
    case 'SubscriptionPaid': {
      const { subscriptionId, ...paid } = data;
      return change(subscriptionId, { standing: 'paid', paid });
    }
    case 'SubscriptionPaymentFailed':
      return change(data.subscriptionId, { standing: 'payment-failed' });
    case 'SubscriptionCancelled':
      return change(data.subscriptionId, { endsAt: data.endsAt });
    case 'SubscriptionResumed':
      return change(data.subscriptionId, { endsAt: null });
    case 'SubscriptionEnded':
      return change(data.subscriptionId, { standing: 'ended', endsAt: data.endsAt });
    default:
      throw new Error(`This release does not know the account event ${type satisfies never}.`);
  }
}

export const isRenewing = ({ standing, endsAt }: Subscription): boolean =>
  standing === 'paid' && endsAt === null;

/** What each period costs. A coupon takes off a percentage or an amount. */
export interface Terms {
  plan: PlanId;
  cents: number;
  percentOff: number | null;
  centsOff: number | null;
}

export const PLAN_IDS = ['annual', 'monthly'] as const;

export type PlanId = (typeof PLAN_IDS)[number];
