import { createAltcha } from '#command-api/site/captcha/altcha.ts';
import { createRecaptcha, RECAPTCHA_SOURCES } from '#command-api/site/captcha/recaptcha.ts';
import { contactRoutes } from '#command-api/site/contact-routes.ts';
import type { Job } from '#projections/runner/job.ts';
import { HOUR_MS } from '#workers/limits/limits.ts';
import { supportMail } from '#workers/site/contact-letter.ts';
import { CONTACT_MAIL, forwardMessages } from '#workers/site/contact-messages.ts';
import type { Feature, Parts } from './feature.ts';

export function wireContact(parts: Parts): Feature {
  const { db, clock } = parts;
  const { recaptcha, supportEmail, smtpUrl } = parts.settings;
  const captcha = recaptcha ? createRecaptcha(recaptcha) : createAltcha(db, clock);
  // The local mailbox shows mail to any address. A real mail server needs a real one.
  const forwardTo = supportEmail ?? (smtpUrl ? undefined : 'support@localhost');
  const forwardBacklog = (to: string): Job => ({
    name: 'contact-backlog',
    everyMs: HOUR_MS,
    run: () => forwardMessages(db, to),
  });
  return {
    api(api): void {
      captcha.registerRoutes?.(api);
      contactRoutes(api, parts, { captcha, forwardTo });
    },
    composers: { [CONTACT_MAIL]: supportMail },
    jobs: forwardTo ? [forwardBacklog(forwardTo)] : [],
    config: { supportEmail, recaptchaSiteKey: recaptcha?.siteKey },
    ...(recaptcha && { contentSources: RECAPTCHA_SOURCES }),
  };
}
