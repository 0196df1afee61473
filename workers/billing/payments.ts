import type { Instant } from '#domain/calendar/dates.ts';
import { refuseField } from '#domain/decision.ts';
import type { PlanId, Subscription } from '#domain/identity/account-billing.ts';
import { PublicError } from '../errors.ts';

/** What a user asks to buy. `attempt` is the same for a retry, and different for a new order. */
export interface Order {
  plan: PlanId;
  code: string | null;
  attempt: string;
}

/** A subscription as Stripe has it now. */
export interface LiveSubscription extends Subscription {
  customerId: string;
  /** The promotion code that it was ordered with. */
  code: string | null;
  periodEnd: Instant;
  /** What the browser must still confirm: a payment, or, at 100% off, only saving the card. */
  pending: { confirm: 'payment' | 'setup'; clientSecret: string } | null;
  invoiceId: string | null;
  /** It ends through `cancel_at`, which Stripe's own pages may set, rather than `cancel_at_period_end`. */
  endsByDate: boolean;
}

/** All that the product asks of Stripe. Any call may throw `PaymentsUnavailable`. */
export interface Payments {
  hasCustomer(customerId: string): Promise<boolean>;
  createCustomer(email: string, attempt: string): Promise<string>;
  /** The customer's subscriptions to our plans, oldest first. */
  subscriptionsOf(customerId: string): Promise<LiveSubscription[]>;
  /** Validates an order and returns a function that places it. `earlier` is the number of earlier orders. */
  prepare(customerId: string, order: Order, earlier: number): Promise<() => Promise<LiveSubscription>>;
  endWithPeriod(subscription: LiveSubscription): Promise<void>;
  renew(subscription: LiveSubscription): Promise<void>;
  /** Returns the client secret with which the browser verifies and saves a card. Nothing is charged. */
  setUpCard(customerId: string): Promise<string>;
  /** Charges later renewals to a card. Throws `BAD_CARD` unless the subscription's customer has saved it. */
  chargeTo(subscription: LiveSubscription, paymentMethodId: string): Promise<void>;
  /** Ends an unpaid subscription now, so that it cannot be charged later. */
  abandon(subscription: LiveSubscription): Promise<void>;
  /** The customer that a webhook is about, if any. Throws `BAD_SIGNATURE` if it is forged or too old. */
  customerIn(webhook: Buffer, signature: string, now: Instant): string | undefined;
}

export const BAD_CODE = refuseField('discountCode', 'This coupon code is not valid or has expired');
export const BAD_CARD = refuseField('paymentMethodId', 'This card has not been saved for your account');
export const BAD_SIGNATURE = refuseField('Stripe-Signature', 'The signature does not match');

/** Its message is for the user, and its cause for whoever runs the server. */
export class PaymentsUnavailable extends PublicError {
  constructor(reason: string) {
    super(
      503,
      'The payment service is not available just now. Please try again in a moment.',
      new Error(reason),
    );
  }
}
