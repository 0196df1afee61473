import { reminderChoiceRoutes } from '#command-api/messages/choice-routes.ts';
import { reminderRoutes } from '#command-api/messages/routes.ts';
import { clientRemindersRoute } from '#command-api/messages/switch-routes.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import { DIGEST, digestComposer, digestRecorder } from '#workers/messages/digest-letter.ts';
import { remind } from '#workers/messages/remind.ts';
import { remindersJob } from '#workers/messages/reminders-job.ts';
import type { Mailer } from '#workers/outbox/mailer.ts';
import type { DeliveryReport } from '#workers/outbox/status.ts';
import {
  announceNotMe,
  NOT_ME_NOTICE,
  notMeWording,
  shutOutEarlierNotMes,
} from '#workers/people/not-me-letter.ts';
import { teamNoticeComposer } from '#workers/people/team-notices.ts';
import type { Feature, Parts } from './feature.ts';

export interface RemindersFeature extends Feature {
  remind(at: Instant): Promise<DeliveryReport>;
  shutOutEarlierNotMes(): Promise<void>;
}

/** The mailer is made from the features' composers, so it can only be asked for later. */
export function wireReminders(parts: Parts, mailer: () => Mailer): RemindersFeature {
  const catchUp = (): Promise<void> => shutOutEarlierNotMes(parts, parts.logger);
  return {
    shutOutEarlierNotMes: catchUp,
    reactions: [announceNotMe(parts)],
    remind: (at) => remind(parts, mailer(), at),
    composers: { [DIGEST]: digestComposer(parts), [NOT_ME_NOTICE]: teamNoticeComposer(parts, notMeWording) },
    afterDelivery: { [DIGEST]: digestRecorder(parts) },
    jobs: [
      // For those that the view did not hold yet at the start.
      { name: 'earlier-not-mes', everyMs: 10 * 60_000, run: catchUp },
      ...(parts.settings.reminders ? [remindersJob(parts)] : []),
    ],
    api(api): void {
      reminderRoutes(api, parts);
      clientRemindersRoute(api, parts);
    },
    pages: (app) => void app.register(reminderChoiceRoutes, parts),
  };
}
