import { addedLetter } from '#workers/webhooks/added-letter.ts';
import { deliveriesCleanUp } from '#workers/webhooks/deliveries.ts';
import { pauseLetter } from '#workers/webhooks/pause-letter.ts';
import { pauseForFormerBrokers } from '#workers/webhooks/pauses.ts';
import { webhookSender } from '#workers/webhooks/sender.ts';
import { webhookMigrations } from '#workers/webhooks/tables.ts';
import type { Feature } from '../feature.ts';
import { deliveryRoutes } from './delivery-routes.ts';
import { webhookRoutes } from './routes.ts';

/** Posts the changes of the feed to other programs. */
export const webhooksFeature: Feature = {
  routes: [webhookRoutes, deliveryRoutes],
  migrations: webhookMigrations,
  letters: [addedLetter, pauseLetter],
  reactions: pauseForFormerBrokers,
  jobs: [webhookSender, deliveriesCleanUp],
};
