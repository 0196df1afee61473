import { captchaMigrations } from '#workers/site/captcha-secret.ts';
import { contactLetter } from '#workers/site/contact-letter.ts';
import { contactBacklogJob, contactMigrations } from '#workers/site/contact-messages.ts';
import { shareLetter } from '#workers/site/share-letter.ts';
import type { Feature } from '../feature.ts';
import { RECAPTCHA_SOURCES } from './captcha/recaptcha.ts';
import { configRoutes } from './config-routes.ts';
import { contactRoutes } from './contact-routes.ts';
import { healthRoutes } from './health-routes.ts';
import { mapboxSources } from './mapbox.ts';
import { shareRoutes } from './share-routes.ts';

/** The server's settings and health, the contact form, and inviting a friend. */
export const siteFeature: Feature = {
  routes: [configRoutes, healthRoutes, contactRoutes, shareRoutes],
  migrations: [...captchaMigrations, ...contactMigrations],
  letters: [contactLetter, shareLetter],
  jobs: [contactBacklogJob],
  contentSources: ({ recaptchaSiteKey, mapboxToken, publicUrl }) => [
    ...(recaptchaSiteKey ? [RECAPTCHA_SOURCES] : []),
    ...(mapboxToken ? [mapboxSources(publicUrl)] : []),
  ],
};
