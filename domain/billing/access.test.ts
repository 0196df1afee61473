import { expect, test } from 'vitest';
import { accessOf } from './access.ts';

const on = (day) => day && `2027-${day}T12:00:00.000Z`;

const subscription = (standing, through, endsAt = null) => ({
  standing,
  paid: through && { from: on('01-01'), through: on(through) },
  endsAt: on(endsAt),
});

// The account opens on January 1, so its trial ends on March 2.
test.each([
  ['the trial lasts 60 days', [], '03-01', ['trial', true, '03-02']],
  ['and no longer', [], '03-02', ['lapsed', false, null]],
  [
    'an unpaid order does not end the trial',
    [subscription('awaiting-payment', null)],
    '02-01',
    ['trial', true, '03-02'],
  ],
  ['and gives nothing after it', [subscription('awaiting-payment', null)], '04-01', ['lapsed', false, null]],
  ['silence at a renewal is forgiven', [subscription('paid', '06-01')], '06-07', ['active', true, '06-01']],
  ['for seven days', [subscription('paid', '06-01')], '06-08', ['lapsed', false, null]],
  [
    'a failed renewal is not',
    [subscription('payment-failed', '06-01')],
    '06-02',
    ['payment_failed', false, null],
  ],
  [
    'but leaves the trial',
    [subscription('payment-failed', '02-01')],
    '02-02',
    ['payment_failed', true, '03-02'],
  ],
  [
    'a cancelled one runs to its end',
    [subscription('paid', '06-01', '06-01')],
    '05-31',
    ['cancelled', true, '06-01'],
  ],
  ['and no further', [subscription('paid', '06-01', '06-01')], '06-01', ['lapsed', false, null]],
  [
    'the trial outlives a short subscription',
    [subscription('ended', '02-01', '02-01')],
    '02-02',
    ['trial', true, '03-02'],
  ],
  [
    'one that Stripe ended early is over',
    [subscription('ended', '06-01', '05-10')],
    '05-11',
    ['lapsed', false, null],
  ],
  [
    'the latest of several cancelled ones counts',
    [subscription('paid', '12-01', '12-01'), subscription('paid', '06-01', '06-01')],
    '05-15',
    ['cancelled', true, '12-01'],
  ],
  [
    'cancelling leaves a longer trial',
    [subscription('paid', '02-01', '02-01')],
    '01-15',
    ['cancelled', true, '03-02', '03-02'],
  ],
  ['which is known beforehand', [subscription('paid', '02-01')], '01-15', ['active', true, '02-01', '03-02']],
])('%s', (_, subscriptions, today, [state, allowed, until, trial]) => {
  const account = { openedAt: on('01-01'), billing: { subscriptions } };
  expect(accessOf(account, '2026-01-01T00:00:00.000Z', on(today))).toEqual({
    state,
    allowed,
    until: on(until),
    trial_until: on(trial),
  });
});
