import { undeliveredView } from '#projections/messages/deliveries-view.ts';
import { digestWindowsView } from '#projections/messages/digest-windows-view.ts';
import { draftCandidatesView } from '#projections/messages/draft-candidates-view.ts';
import { librariesView } from '#projections/messages/libraries-view.ts';
import { reminderStopsView } from '#projections/messages/stops-view.ts';
import { checked } from '#projections/runner/view.ts';
import { amendmentLetter } from '#workers/messages/amendment-letter.ts';
import { digestLetter } from '#workers/messages/digest-letter.ts';
import { automaticDraftsJob } from '#workers/messages/drafts/automatic-job.ts';
import { lastRestoreMigrations } from '#workers/messages/drafts/last-restore.ts';
import { earlierNotMesJob, shutOutEarlierNotMes } from '#workers/messages/earlier-not-mes.ts';
import { heldNoticeMigrations, heldNoticesJob } from '#workers/messages/held-notices.ts';
import { remindersJob } from '#workers/messages/reminders-job.ts';
import { unsentMessagesJob } from '#workers/messages/written/deliveries.ts';
import { messageLetter } from '#workers/messages/written/letter.ts';
import { checkActivity } from '../contracts/check-state.ts';
import type { Feature } from '../feature.ts';
import { reminderChoiceRoutes } from './choice-routes.ts';
import { draftRoutes } from './drafts/routes.ts';
import { mailboxRoutes } from './mailbox/routes.ts';
import { mailStatusRoute, reminderRoutes } from './routes.ts';
import { clientRemindersRoute } from './switch-routes.ts';
import { templateRoutes } from './templates/routes.ts';
import { checkLibrary } from './templates/schemas.ts';
import { inviteRoute } from './written/invite-route.ts';
import { messageListRoutes } from './written/list-routes.ts';
import { sendRoutes } from './written/send-routes.ts';
import { signatureRoutes } from './written/signature-routes.ts';

/** What the team writes from a file, reminders and notices, and the choices of those who get them. */
export const messagesFeature: Feature = {
  routes: [
    reminderRoutes,
    clientRemindersRoute,
    mailStatusRoute,
    sendRoutes,
    messageListRoutes,
    inviteRoute,
    signatureRoutes,
    templateRoutes,
    draftRoutes,
  ],
  pages: [reminderChoiceRoutes, mailboxRoutes],
  views: [
    digestWindowsView,
    checked(reminderStopsView, checkActivity),
    undeliveredView,
    draftCandidatesView,
    checked(librariesView, checkLibrary),
  ],
  migrations: [...heldNoticeMigrations, ...lastRestoreMigrations],
  letters: [digestLetter, amendmentLetter, messageLetter],
  jobs: [
    (deps) => (deps.reminders ? remindersJob(deps) : undefined),
    heldNoticesJob,
    earlierNotMesJob,
    unsentMessagesJob,
    automaticDraftsJob,
  ],
  onStart: shutOutEarlierNotMes,
};
