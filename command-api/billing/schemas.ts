import { z } from 'zod';
import { ACCESS_STATES } from '#domain/billing/access.ts';
import { PLAN_IDS } from '#domain/identity/account-billing.ts';
import { email } from '#domain/input/email.ts';
import { clearable, line, requiredLine } from '#domain/input/text.ts';
import { instantReply } from '../http/schemas.ts';

export const billingConfig = z
  .object({ publishableKey: z.string(), priceIds: z.record(z.enum(PLAN_IDS), z.string()) })
  .describe('Only with billing on');

export type BillingConfig = z.infer<typeof billingConfig>;

export const whoseQuery = z.object({
  email: email().optional().describe("The caller's own, or that of an agent whose team they are on"),
});

export const accessReply = z.object({
  state: z.enum(ACCESS_STATES).describe('`free`: billing is off. `cancelled`: cancelled but still active'),
  allowed: z.boolean().describe('Whether contracts can be listed, created and archived'),
  until: instantReply
    .nullable()
    .describe('When access ends or, for a subscription that is set to renew, when it does'),
  trial_until: instantReply.optional().describe('When the trial ends. Only while it outlasts a paid period'),
});

const unixSeconds = z.number().describe('Unix seconds');

const coverage = z.object({
  status: z.enum(['active', 'canceled', 'past_due']),
  current_period_end: unixSeconds,
  end_date: instantReply.describe('Paid through'),
  sub_end_date: instantReply.describe('The same as `end_date`'),
});

const ownSubscription = coverage.extend({
  id: z.string(),
  plan: z.enum(PLAN_IDS),
  current_period_start: unixSeconds,
  ended: z.boolean(),
  items: z.object({ data: z.tuple([z.object({ price: z.object({ unit_amount: z.number() }) })]) }),
  discount: z
    .object({ coupon: z.object({ percent_off: z.number().nullable(), amount_off: z.number().nullable() }) })
    .nullable(),
});

export const subscriptionRecord = z
  .union([ownSubscription, coverage.describe('All that a coordinator sees')])
  .meta({ id: 'Subscription' });

export type Coverage = z.infer<typeof coverage>;
export type SubscriptionRecord = z.infer<typeof ownSubscription>;

const paymentMethodId = requiredLine('paymentMethodId', 255).regex(
  /^pm_\w+$/,
  'paymentMethodId must be the id that Stripe gave the card',
);

export const paymentRequest = z.object({
  priceId: requiredLine('priceId', 255),
  paymentMethodId,
  discountCode: clearable(line('The coupon code', 100).toUpperCase()).optional(),
});

export const paymentReply = z.object({
  subscriptionId: z.string(),
  clientSecret: z.string().nullable().describe('Null when nothing is left to confirm'),
  confirm: z.enum(['payment', 'setup']).nullable().describe('`setup`: nothing is due, and the card is kept'),
  currentPeriodEnd: unixSeconds,
});

export type PaymentRequest = z.infer<typeof paymentRequest>;
export type PaymentReply = z.infer<typeof paymentReply>;

export const subscriptionRequest = z.object({ subscriptionId: requiredLine('subscriptionId', 255) });

export const cardSetupReply = z.object({ clientSecret: z.string() });
export const cardRequest = subscriptionRequest.extend({ paymentMethodId });

export type CardSetupReply = z.infer<typeof cardSetupReply>;
export type CardRequest = z.infer<typeof cardRequest>;

export const refreshReply = z.object({
  subscription_id: z.string().nullable().describe('The newest one that has been paid for'),
});

export const outcomeReply = z.object({ status: z.enum(['canceled', 'active']), message: z.string() });
