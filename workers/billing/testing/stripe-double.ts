// A stateful stand-in for Stripe's HTTP API on loopback, for the real SDK to talk to.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import type Stripe from 'stripe';
import { createLedger, StripeRefusal } from './stripe-ledger.ts';

export const DOUBLE_SECRET_KEY = 'sk_test_madeup';

/** `items[0][price]=x` becomes `{items: {0: {price: 'x'}}}`. */
function parseForm(form: string) {
  const params = {};
  for (const [name, value] of new URLSearchParams(form)) {
    const path = name.replaceAll(']', '').split('[');
    const parent = path
      .slice(0, -1)
      .reduce((object, key) => Object.assign(object, { [key]: object[key] ?? {} })[key], params);
    parent[path.at(-1)] = value;
  }
  return params;
}

const numberOrNull = (value) => (value === undefined ? null : Number(value));

function page(rows, { limit = 10, starting_after }) {
  const rest = rows.slice(rows.findIndex(({ id }) => id === starting_after) + 1);
  return { object: 'list', data: rest.slice(0, Number(limit)), has_more: rest.length > Number(limit) };
}

function routesOf({ add, get, all, subscribe, setUp, confirm, collect, end, age }) {
  const subscriptionOf = (invoiceId) => all('subscription').find((each) => each.latest_invoice === invoiceId);
  const retrieve = (_, id) => get(id);
  return {
    'POST prices': ({ unit_amount, currency, recurring }): Partial<Stripe.Price> =>
      add('price', {
        unit_amount: Number(unit_amount),
        currency,
        recurring: { interval: recurring.interval, interval_count: 1 },
      }),
    'GET prices/ID': retrieve,
    'POST coupons': ({ percent_off, amount_off, duration }): Partial<Stripe.Coupon> =>
      add('co', { percent_off: numberOrNull(percent_off), amount_off: numberOrNull(amount_off), duration }),
    'POST promotion_codes': ({
      code,
      promotion,
      active,
      customer = null,
      restrictions,
    }): Partial<Stripe.PromotionCode> =>
      add('promo', {
        object: 'promotion_code',
        code,
        promotion,
        customer,
        active: active !== 'false',
        restrictions: { first_time_transaction: restrictions?.first_time_transaction === 'true' },
      }),
    'GET promotion_codes': (query) =>
      page(
        all('promotion_code').filter(
          ({ code, active }) =>
            code.toUpperCase() === query.code.toUpperCase() &&
            (!query.active || String(active) === query.active),
        ),
        query,
      ),
    'POST customers': ({ email, test_clock }) => add('cus', { object: 'customer', email, test_clock }),
    'GET customers/ID': retrieve,
    'DELETE customers/ID': (_, id) => Object.assign(get(id), { deleted: true }),
    'POST payment_methods': ({ card }) => add('pm', { token: card.token }),
    'POST payment_methods/ID/attach': ({ customer }, id) => Object.assign(get(id), { customer }),
    'POST setup_intents': setUp,
    'POST payment_intents/ID/confirm': ({ payment_method }, id) => confirm(id, payment_method),
    'POST setup_intents/ID/confirm': ({ payment_method }, id) => confirm(id, payment_method),
    'POST subscriptions': subscribe,
    'GET subscriptions': (query) => {
      const { id } = get(query.customer, 'customer');
      const listed = ({ customer, status }) =>
        customer === id && (query.status === 'all' || status !== 'canceled');
      return page(all('subscription').filter(listed), query);
    },
    'GET subscriptions/ID': retrieve,
    'POST subscriptions/ID': ({ cancel_at, cancel_at_period_end, default_payment_method }, id) => {
      const subscription = get(id);
      if (subscription.ended_at) throw new StripeRefusal(400, 'A canceled subscription cannot be updated.');
      if (default_payment_method) {
        if (get(default_payment_method, 'default_payment_method').customer !== subscription.customer)
          throw new StripeRefusal(400, 'The payment method must be attached to the customer.', {
            param: 'payment_method',
          });
        subscription.default_payment_method = default_payment_method;
      }
      if (cancel_at !== undefined)
        Object.assign(subscription, { cancel_at: Number(cancel_at) || null, cancel_at_period_end: false });
      // The flag takes back only an end that it set.
      if (cancel_at_period_end && cancel_at_period_end !== String(subscription.cancel_at_period_end)) {
        subscription.cancel_at_period_end = cancel_at_period_end === 'true';
        subscription.cancel_at = subscription.cancel_at_period_end
          ? subscription.items.data[0].current_period_end
          : null;
      }
      return subscription;
    },
    'DELETE subscriptions/ID': (_, id) => end(get(id)),
    'GET invoices': (query) =>
      page(
        all('invoice').filter(({ customer }) => customer === query.customer),
        query,
      ),
    'POST invoices/ID/pay': (_, id) => collect(subscriptionOf(id)),
    'POST invoices/ID/void': (_, id) => {
      if (get(id).status !== 'open') throw new StripeRefusal(400, 'You can only pass in open invoices.');
      const subscription = subscriptionOf(id);
      if (subscription.status === 'incomplete') end(subscription);
      else subscription.status = 'active';
      return Object.assign(get(id), { status: 'void' });
    },
    'POST test_helpers/test_clocks': ({ frozen_time }) =>
      add('clock', { frozen_time: Number(frozen_time), status: 'ready' }),
    'GET test_helpers/test_clocks/ID': retrieve,
    'POST test_helpers/test_clocks/ID/advance': ({ frozen_time }, id) => {
      for (const subscription of all('subscription'))
        if (get(subscription.customer).test_clock === id) age(subscription, Number(frozen_time));
      return Object.assign(get(id), { frozen_time: Number(frozen_time) });
    },
  };
}

export async function startStripeDouble(clock = () => new Date().toISOString()) {
  const ledger = createLedger(clock);
  const routes = routesOf(ledger);
  const replies = new Map();

  /** As at Stripe, a field is an id unless the request expands it, and an invoice's secret is absent. */
  function expand(value, paths: string[]) {
    if (Array.isArray(value)) return value.map((each) => expand(each, paths));
    if (!value || (typeof value !== 'object' && paths.length === 0)) return value;
    const copy = { ...(typeof value === 'string' ? ledger.get(value) : value) };
    if (!paths.includes('confirmation_secret')) delete copy.confirmation_secret;
    for (const field of new Set(paths.map((path) => path.split('.')[0]).filter(Boolean))) {
      const inside = paths.filter((path) => path.split('.')[0] === field);
      copy[field] = expand(
        copy[field],
        inside.map((path) => path.slice(field.length + 1)),
      );
    }
    return copy;
  }

  function answer({ method, url, headers }, form: string) {
    if (headers.authorization !== `Bearer ${DOUBLE_SECRET_KEY}`)
      throw new StripeRefusal(401, 'Invalid API Key provided.');
    const [path, query] = url.slice('/v1/'.length).split('?');
    const [id] = path.match(/[a-z]+_[0-9a-f]{16}/) ?? [];
    const route = routes[`${method} ${id ? path.replace(id, 'ID') : path}`];
    if (!route) throw new StripeRefusal(404, `Unrecognized request URL (${method}: ${path}).`);
    const key = headers['idempotency-key'];
    const earlier = replies.get(key);
    if (earlier && earlier.form !== form)
      throw new StripeRefusal(400, 'This key was used with other parameters.', { type: 'idempotency_error' });
    if (earlier) return earlier.body;
    const params = parseForm(query ?? form);
    const body = JSON.stringify(expand(route(params, id), Object.values(params.expand ?? {})));
    if (key) replies.set(key, { form, body });
    return body;
  }

  const server = createServer(async (request, response) => {
    const call = `${request.method} ${request.url.split('?')[0]}`;
    double.calls.push(call);
    const form = await text(request);
    if (double.down) return request.socket.destroy();
    let body;
    try {
      body = answer(request, form);
    } catch (error) {
      response.statusCode = error.status ?? 500;
      body = JSON.stringify({ error: { message: error.message, ...error.details } });
    }
    if ((await double.beforeReply?.(call)) === 'lose') return request.socket.destroy();
    response.setHeader('content-type', 'application/json').end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const double = {
    url: `http://127.0.0.1:${server.address().port}`,
    ledger,
    /** Every request so far, such as `GET /v1/subscriptions`. */
    calls: [],
    /** While true, every connection is dropped. */
    down: false,
    /** Runs once a call has taken effect. It can hold the reply back, or return `'lose'`. */
    beforeReply: undefined,
    async stop() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
  return double;
}
