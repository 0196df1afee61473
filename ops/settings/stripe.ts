import { z } from 'zod';
import { webOrigin } from './values.ts';

const startingWith = (pattern: RegExp, example: string): z.ZodOptional<z.ZodString> =>
  z.string().regex(pattern, `must begin with ${example}`).optional();

const together = {
  STRIPE_SECRET_KEY: startingWith(/^[sr]k_\S+$/, 'sk_ or rk_'),
  // This is sent to every browser, so a secret key must be rejected.
  STRIPE_PUBLISHABLE_KEY: startingWith(/^pk_\S+$/, 'pk_'),
  STRIPE_WEBHOOK_SECRET: startingWith(/^whsec_\S+$/, 'whsec_'),
  STRIPE_MONTHLY_PRICE_ID: startingWith(/^price_\S+$/, 'price_'),
  STRIPE_ANNUAL_PRICE_ID: startingWith(/^price_\S+$/, 'price_'),
};

const NAMES = z.object(together).keyof().options;

/** Set all five variables to switch billing on, or none to leave it off. */
export const stripe = z
  .object({ ...together, STRIPE_API_URL: webOrigin.optional() })
  .superRefine((env, context) => {
    const complain = (name: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [name], message });
    const missing = NAMES.filter((name) => !env[name]);
    if (missing.length === NAMES.length) return;
    for (const name of missing) complain(name, 'must be set along with the other STRIPE_ settings');
    if (env.STRIPE_ANNUAL_PRICE_ID && env.STRIPE_ANNUAL_PRICE_ID === env.STRIPE_MONTHLY_PRICE_ID)
      complain('STRIPE_ANNUAL_PRICE_ID', 'must differ from STRIPE_MONTHLY_PRICE_ID');
  })
  .transform((env) => {
    const { STRIPE_SECRET_KEY: secretKey, STRIPE_PUBLISHABLE_KEY: publishableKey } = env;
    const { STRIPE_WEBHOOK_SECRET: webhookSecret, STRIPE_API_URL: apiUrl } = env;
    const { STRIPE_ANNUAL_PRICE_ID: annual, STRIPE_MONTHLY_PRICE_ID: monthly } = env;
    if (!(secretKey && publishableKey && webhookSecret && annual && monthly)) return { stripe: undefined };
    return { stripe: { secretKey, publishableKey, webhookSecret, apiUrl, priceIds: { annual, monthly } } };
  });
