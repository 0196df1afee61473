// The part of Stripe's behaviour that the product relies on, written from Stripe's documentation.
import { randomBytes } from 'node:crypto';
import type Stripe from 'stripe';

type Kept<Resource> = Partial<Resource> & { id: string };

/** Stripe's test tokens, and what a charge on each does. */
const CHARGES = {
  tok_visa: 'succeeds',
  tok_chargeDeclined: 'declined',
  tok_chargeCustomerFail: 'declined',
  tok_threeDSecure2Required: 'needs-authentication',
};

const HOUR = 3600;

export class StripeRefusal extends Error {
  status: number;
  details: object;

  constructor(status: number, message: string, details = {}) {
    super(message);
    this.status = status;
    this.details = { type: status === 402 ? 'card_error' : 'invalid_request_error', ...details };
  }
}

function oneIntervalAfter(seconds: number, interval: string): number {
  const date = new Date(seconds * 1000);
  date.setUTCMonth(date.getUTCMonth() + (interval === 'year' ? 12 : 1));
  return date.getTime() / 1000;
}

export function createLedger(clock: () => string) {
  const objects = new Map();

  function add<Resource>(prefix: string, fields: Partial<Resource>): Kept<Resource> {
    const resource = { id: `${prefix}_${randomBytes(8).toString('hex')}`, ...fields };
    objects.set(resource.id, resource);
    return resource;
  }

  function get(id, param = 'id') {
    if (objects.has(id)) return objects.get(id);
    throw new StripeRefusal(param === 'id' ? 404 : 400, `No such object: '${id}'`, {
      code: 'resource_missing',
      param,
    });
  }

  /** Newest first, as Stripe lists. */
  const all = (object: string) => [...objects.values()].filter((each) => each.object === object).reverse();

  function nowFor(customerId): number {
    const { test_clock } = get(customerId, 'customer');
    return test_clock ? get(test_clock).frozen_time : Math.floor(Date.parse(clock()) / 1000);
  }

  function addIntent(prefix: 'pi' | 'seti', customer, subscription = undefined) {
    const object = prefix === 'pi' ? 'payment_intent' : 'setup_intent';
    const intent = add(prefix, { object, status: 'requires_payment_method', customer, subscription });
    return Object.assign(intent, { client_secret: `${intent.id}_secret_${randomBytes(8).toString('hex')}` });
  }

  function bill(subscription) {
    const price = subscription.items.data[0].price.unit_amount;
    const coupon = subscription.discounts[0] && get(get(subscription.discounts[0]).source.coupon);
    const off = Math.round((price * (coupon?.percent_off ?? 0)) / 100) + (coupon?.amount_off ?? 0);
    const invoice = add<Stripe.Invoice>('in', {
      object: 'invoice',
      customer: subscription.customer,
      status: 'draft',
      amount_due: Math.max(0, price - off),
      amount_paid: 0,
      confirmation_secret: null,
    });
    subscription.latest_invoice = invoice.id;
    if (coupon?.duration === 'once') subscription.discounts = [];
    return invoice;
  }

  function settle(subscription) {
    const invoice = get(subscription.latest_invoice);
    Object.assign(invoice, { status: 'paid', amount_paid: invoice.amount_due });
    subscription.status = 'active';
  }

  function redeem(promotionId, customer) {
    const promotion = get(promotionId, 'discounts[0][promotion_code]');
    const hasPaid = all('invoice').some(
      (invoice) => invoice.customer === customer && invoice.amount_paid > 0,
    );
    if (promotion.restrictions.first_time_transaction && hasPaid) {
      throw new StripeRefusal(400, 'This promotion code is for first orders.', {
        code: 'promotion_code_customer_not_first_time',
      });
    }
    const source = { type: 'coupon', coupon: promotion.promotion.coupon };
    return add<Stripe.Discount>('di', { object: 'discount', source }).id;
  }

  function subscribe({ customer, items, discounts = {}, metadata = {}, payment_behavior, payment_settings }) {
    if (payment_behavior !== 'default_incomplete')
      throw new StripeRefusal(400, 'This customer has no attached payment source or default payment method.');
    if (get(customer, 'customer').deleted) get(`deleted ${customer}`, 'customer');
    const now = nowFor(customer);
    const price = get(items[0].price, 'items[0][price]');
    const end = oneIntervalAfter(now, price.recurring.interval);
    const item: Partial<Stripe.SubscriptionItem> = {
      price,
      current_period_start: now,
      current_period_end: end,
    };
    const subscription = add<Stripe.Subscription>('sub', {
      object: 'subscription',
      customer,
      status: 'incomplete',
      start_date: now,
      items: { object: 'list', data: [item as Stripe.SubscriptionItem], has_more: false, url: '' },
      discounts: discounts[0] ? [redeem(discounts[0].promotion_code, customer)] : [],
      metadata,
      payment_settings,
      default_payment_method: null,
      pending_setup_intent: null,
      cancel_at_period_end: false,
      cancel_at: null,
      ended_at: null,
    });
    const invoice = bill(subscription);
    if (invoice.amount_due === 0) {
      settle(subscription);
      subscription.pending_setup_intent = addIntent('seti', customer, subscription.id).id;
    } else {
      const { client_secret } = addIntent('pi', customer, subscription.id);
      Object.assign(invoice, {
        status: 'open',
        confirmation_secret: { type: 'payment_intent', client_secret },
      });
    }
    return subscription;
  }

  function setUp({ customer }) {
    return addIntent('seti', get(customer, 'customer').id);
  }

  /** What Stripe.js does with a client secret. `authenticated` is the customer having passed the bank's check. */
  function confirm(intentId, paymentMethodId, authenticated = false) {
    const intent = get(intentId);
    const subscription = intent.subscription && get(intent.subscription);
    const isPayment = intent.object === 'payment_intent';
    if (intent.status === 'succeeded' || (isPayment && subscription.status !== 'incomplete'))
      throw new StripeRefusal(400, 'This intent cannot be confirmed.', {
        code: 'payment_intent_unexpected_state',
      });
    const charge = CHARGES[get(paymentMethodId, 'payment_method').token];
    if (charge === 'declined')
      throw new StripeRefusal(402, 'Your card was declined.', { code: 'card_declined' });
    if (charge === 'needs-authentication' && !authenticated)
      return Object.assign(intent, { status: 'requires_action' });
    get(paymentMethodId).customer = intent.customer;
    if (isPayment) settle(subscription);
    else if (subscription) subscription.pending_setup_intent = null;
    if (subscription?.payment_settings?.save_default_payment_method === 'on_subscription')
      subscription.default_payment_method = paymentMethodId;
    return Object.assign(intent, { status: 'succeeded' });
  }

  function end(subscription, at = nowFor(subscription.customer)) {
    const status = subscription.status === 'incomplete' ? 'incomplete_expired' : 'canceled';
    return Object.assign(subscription, { status, ended_at: at });
  }

  function collect(subscription) {
    const invoice = get(subscription.latest_invoice);
    const card = subscription.default_payment_method && get(subscription.default_payment_method);
    if (invoice.amount_due === 0 || CHARGES[card?.token] === 'succeeds') settle(subscription);
    else [invoice.status, subscription.status] = ['open', 'past_due'];
    return invoice;
  }

  /** Lets a subscription live until `now`. A renewal's invoice is a draft for its first hour. */
  function age(subscription, now: number) {
    const [item] = subscription.items.data;
    if (subscription.status === 'incomplete' && now >= subscription.start_date + 23 * HOUR)
      end(subscription, subscription.start_date + 23 * HOUR);
    while (subscription.status === 'active' || subscription.status === 'past_due') {
      const isDraft = get(subscription.latest_invoice).status === 'draft';
      if (isDraft && now >= item.current_period_start + HOUR) collect(subscription);
      const { cancel_at } = subscription;
      if (cancel_at && cancel_at <= Math.min(now, item.current_period_end))
        return end(subscription, cancel_at);
      if (now < item.current_period_end) return;
      item.current_period_start = item.current_period_end;
      item.current_period_end = oneIntervalAfter(item.current_period_start, item.price.recurring.interval);
      bill(subscription);
    }
  }

  /** As under another account's keys. It gives the function that brings the object back. */
  function forget(id) {
    const object = get(id);
    objects.delete(id);
    return () => objects.set(id, object);
  }

  return { add, get, all, forget, subscribe, setUp, confirm, collect, end, age };
}
