import { expect, test } from 'vitest';
import { readSettings } from './settings.ts';

const ALL = {
  STRIPE_SECRET_KEY: 'sk_test_madeup',
  STRIPE_PUBLISHABLE_KEY: 'pk_test_madeup',
  STRIPE_WEBHOOK_SECRET: 'whsec_madeup',
  STRIPE_MONTHLY_PRICE_ID: 'price_month',
  STRIPE_ANNUAL_PRICE_ID: 'price_year',
};

test('billing is off with none of the settings, and on with all five', () => {
  expect(readSettings({}).stripe).toBeUndefined();
  expect(readSettings(ALL).stripe.priceIds).toEqual({ monthly: 'price_month', annual: 'price_year' });
});

test.each(Object.keys(ALL))('%s cannot be left out', (name) => {
  expect(() => readSettings({ ...ALL, [name]: '' })).toThrow(
    new RegExp(`^${name} must be set along with the other STRIPE_ settings.$`),
  );
});

test('a secret key is never taken for the one that browsers get', () => {
  expect(() => readSettings({ ...ALL, STRIPE_PUBLISHABLE_KEY: ALL.STRIPE_SECRET_KEY })).toThrow(
    /^STRIPE_PUBLISHABLE_KEY must begin with pk_.$/,
  );
});

test('the two plans cannot share a price', () => {
  expect(() => readSettings({ ...ALL, STRIPE_ANNUAL_PRICE_ID: 'price_month' })).toThrow('must differ');
});
