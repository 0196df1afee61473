import { createAltcha } from '#command-api/captcha/altcha.ts';
import { createRecaptcha, RECAPTCHA_SOURCES } from '#command-api/captcha/recaptcha.ts';
import { CONTACT_MAIL, forwardMessages } from '#command-api/contact/messages.ts';
import { contactRoutes } from '#command-api/contact/routes.ts';
import { supportMail } from '#command-api/contact/support-mail.ts';
import { HOUR_MS } from '#command-api/limits/limits.ts';
import type { Job } from '#projections/job.ts';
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
