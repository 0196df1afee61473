import type Stripe from 'stripe';
import { isPlanId } from '#domain/billing/plans.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Period, Standing } from '#domain/identity/account-billing.ts';
import { PLAN_IDS, type PlanId } from '#domain/identity/account-billing.ts';
import type { LiveSubscription } from './payments.ts';

/** The objects that Stripe must expand for `translate`. */
export const EXPANDED = [
  'latest_invoice.confirmation_secret',
  'pending_setup_intent',
  'discounts.source.coupon',
];

const instantOf = (seconds: number): Instant => new Date(seconds * 1000).toISOString();

const expanded = <Resource extends object>(
  field: Resource | string | null | undefined,
): Resource | undefined => (typeof field === 'string' ? undefined : (field ?? undefined));

function standingOf(status: Stripe.Subscription.Status, invoice: Stripe.Invoice | undefined): Standing {
  if (status === 'canceled' || status === 'incomplete_expired') return 'ended';
  if (status === 'incomplete') return 'awaiting-payment';
  // Writing off a failed renewal makes the subscription active again, though nothing was paid.
  const writtenOff = invoice?.status === 'void' || invoice?.status === 'uncollectible';
  return (status === 'active' || status === 'trialing') && !writtenOff ? 'paid' : 'payment-failed';
}

/** Null for a subscription to something else that the same Stripe account sells. */
export function translate(
  subscription: Stripe.Subscription,
  priceIds: Record<PlanId, string>,
): LiveSubscription | null {
  const { id, customer, metadata, start_date, ended_at, cancel_at, cancel_at_period_end } = subscription;
  const [item] = subscription.items.data;
  // Those who subscribed before a price was replaced in the settings keep their plan.
  const plan = PLAN_IDS.find((each) => priceIds[each] === item?.price.id) ?? metadata.closing_countdown_plan;
  if (!item || !isPlanId(plan)) return null;

  const invoice = expanded(subscription.latest_invoice);
  const coupon = expanded(expanded(subscription.discounts[0])?.source.coupon);
  const standing = standingOf(subscription.status, invoice);
  const period = { from: instantOf(item.current_period_start), through: instantOf(item.current_period_end) };

  // Stripe starts the new period, and keeps the status active, an hour or more before it charges for it.
  const beforeThisPeriod: Period = { from: instantOf(start_date), through: period.from };
  const paid = invoice?.status === 'paid' ? period : standing === 'paid' ? beforeThisPeriod : null;

  const plannedEnd = cancel_at ?? (cancel_at_period_end ? item.current_period_end : null);
  const end = standing === 'ended' ? (ended_at ?? item.current_period_start) : plannedEnd;

  const toPay = standing === 'awaiting-payment' && invoice?.confirmation_secret?.client_secret;
  const toSetUp = expanded(subscription.pending_setup_intent)?.client_secret;

  return {
    id,
    customerId: typeof customer === 'string' ? customer : customer.id,
    terms: {
      plan,
      cents: item.price.unit_amount ?? 0,
      percentOff: coupon?.percent_off ?? null,
      centsOff: coupon?.amount_off ?? null,
    },
    standing,
    paid,
    endsAt: end === null ? null : instantOf(end),
    code: metadata.closing_countdown_code ?? null,
    periodEnd: period.through,
    pending: toPay
      ? { confirm: 'payment', clientSecret: toPay }
      : toSetUp
        ? { confirm: 'setup', clientSecret: toSetUp }
        : null,
    invoiceId: invoice?.id ?? null,
    endsByDate: cancel_at !== null && !cancel_at_period_end,
  };
}
