import { refuse } from '#domain/decision.ts';
import { isRenewing } from '#domain/identity/account-billing.ts';
import type { LiveSubscription, Order } from '#workers/billing/payments.ts';
import type { Subscriber } from '#workers/billing/subscriber.ts';
import { RequestRefused } from '#workers/errors.ts';

const ALREADY_SUBSCRIBED = refuse('conflict', 'You already have an active subscription');
const NO_SUCH_SUBSCRIPTION = refuse('not-found', 'You have no such subscription');
const TOO_LATE = refuse('conflict', 'This subscription has ended. Please choose a plan');
const NOT_RENEWING = refuse(
  'conflict',
  'Only a subscription that is paid and set to renew can change its card',
);

const isUnpaid = ({ standing }: LiveSubscription): boolean =>
  standing === 'awaiting-payment' || standing === 'payment-failed';

/** Idempotent: however often it is called, the account ends up with one chargeable subscription. */
export async function subscribe(subscriber: Subscriber, order: Order): Promise<LiveSubscription> {
  const { payments } = subscriber;
  const customerId = await subscriber.customerId(order.attempt);
  const { live } = await subscriber.refresh();

  // A double click, or a retry with another card after a decline, reuses the existing subscription.
  const current = live.find(isRenewing) ?? live.find(({ standing }) => standing === 'awaiting-payment');
  if (current?.terms.plan === order.plan && current.code === order.code) return current;
  if (current && isRenewing(current)) throw new RequestRefused(ALREADY_SUBSCRIBED);

  const place = await payments.prepare(customerId, order, live.length);
  for (const unpaid of live.filter(isUnpaid)) await payments.abandon(unpaid);
  const placed = await place();
  await subscriber.refresh();
  return placed;
}

function own(live: readonly LiveSubscription[], id: string): LiveSubscription {
  const subscription = live.find((each) => each.id === id);
  if (!subscription) throw new RequestRefused(NO_SUCH_SUBSCRIPTION);
  return subscription;
}

/** A paid subscription runs to its period's end. An unpaid one ends now, so Stripe stops charging. */
export async function cancel(subscriber: Subscriber, id: string): Promise<void> {
  const subscription = own((await subscriber.refresh()).live, id);
  if (isUnpaid(subscription)) await subscriber.payments.abandon(subscription);
  else if (isRenewing(subscription)) await subscriber.payments.endWithPeriod(subscription);
  await subscriber.refresh();
}

export async function resume(subscriber: Subscriber, id: string): Promise<void> {
  const { live } = await subscriber.refresh();
  const subscription = own(live, id);
  if (isRenewing(subscription)) return;
  if (subscription.standing !== 'paid') throw new RequestRefused(TOO_LATE);
  if (live.some(isRenewing)) throw new RequestRefused(ALREADY_SUBSCRIBED);
  for (const unpaid of live.filter(isUnpaid)) await subscriber.payments.abandon(unpaid);
  await subscriber.payments.renew(subscription);
  await subscriber.refresh();
}

/** Only a renewing subscription can change its card. After a failed renewal, the agent subscribes again. */
export async function ownRenewing(subscriber: Subscriber, id: string): Promise<LiveSubscription> {
  const subscription = own((await subscriber.refresh()).live, id);
  if (!isRenewing(subscription)) throw new RequestRefused(NOT_RENEWING);
  return subscription;
}
