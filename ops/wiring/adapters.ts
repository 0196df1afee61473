// Each external service has a default that needs no account, and an adapter that a setting switches on.

import { join } from 'node:path';
import { createBuiltInIdentity } from '#command-api/identity/built-in/built-in-identity.ts';
import { createCognitoIdentity } from '#command-api/identity/cognito-identity.ts';
import type { IdentityProvider } from '#command-api/identity/identity-provider.ts';
import type { Mailbox } from '#command-api/messages/mailbox/routes.ts';
import { loadMailboxSecret } from '#command-api/messages/mailbox/secret.ts';
import { createAltcha } from '#command-api/site/captcha/altcha.ts';
import type { Captcha } from '#command-api/site/captcha/captcha.ts';
import { createRecaptcha } from '#command-api/site/captcha/recaptcha.ts';
import { isEmail } from '#domain/input/read/email.ts';
import { rulesBinding } from '#projections/brokerages/factor-rules-view.ts';
import type { BillingService } from '#workers/billing/service.ts';
import { createBillingService } from '#workers/billing/service.ts';
import type { WorkerDependencies } from '#workers/dependencies.ts';
import { fileTransport } from '#workers/outbox/file-transport.ts';
import { smtpTransport } from '#workers/outbox/smtp-transport.ts';
import type { Transport } from '#workers/outbox/transport.ts';
import type { Settings } from '../settings/settings.ts';
import { accountSecurer } from './secure-account.ts';

export async function chooseIdentity(
  settings: Settings,
  deps: WorkerDependencies,
): Promise<IdentityProvider> {
  if (settings.cognito) return createCognitoIdentity(settings.cognito);
  return createBuiltInIdentity({
    ...deps,
    requestsPerMinute: settings.rateLimitPerMinute,
    secureAccount: accountSecurer(deps.clock),
    factorRequiredBy: async (email) =>
      (await rulesBinding(deps, email)).find(({ unasked }) => !unasked)?.brokerage.name,
  });
}

export async function chooseBilling(
  { stripe }: Settings,
  deps: WorkerDependencies,
): Promise<BillingService | undefined> {
  if (!stripe) return undefined;
  // The SDK is large, and a server without billing should not wait for it to load.
  const { createStripePayments } = await import('#workers/billing/stripe-payments.ts');
  return createBillingService(deps, createStripePayments(stripe), stripe);
}

export function chooseCaptcha({ recaptcha }: Settings, { db, clock }: WorkerDependencies): Captcha {
  return recaptcha ? createRecaptcha(recaptcha) : createAltcha(db, clock);
}

export async function chooseMail({
  smtpUrl,
  dataDir,
}: Settings): Promise<{ transport: Transport; mailbox?: Mailbox }> {
  if (smtpUrl) return { transport: smtpTransport(smtpUrl) };
  const folder = join(dataDir, 'mail');
  return { transport: fileTransport(folder), mailbox: { folder, secret: await loadMailboxSecret(dataDir) } };
}

export function defaultSender(publicUrl: string): string {
  const address = `no-reply@${new URL(publicUrl).hostname}`;
  return `Closing Countdown <${isEmail(address) ? address : 'no-reply@localhost'}>`;
}
