import { captchaMigrations } from '#command-api/site/captcha/altcha.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import { eventLogMigrations } from '#event-store/postgres/migrations.ts';
import { billingCustomersView } from '#projections/billing/customers-view.ts';
import { brokerageMembersView } from '#projections/brokerages/members-view.ts';
import { accountNamesView } from '#projections/contracts/account-names-view.ts';
import { contractPeopleView } from '#projections/contracts/people-view.ts';
import { contractSummariesView } from '#projections/contracts/summaries-view.ts';
import { datesNeededView } from '#projections/daily-work/dates-needed-view.ts';
import { openTasksView } from '#projections/daily-work/open-tasks-view.ts';
import { lackingFilesView } from '#projections/documents/lacking-files.ts';
import { reminderStopsView } from '#projections/messages/stops-view.ts';
import { contactsView } from '#projections/people/contacts-view.ts';
import { savedPlansView } from '#projections/plans/saved-plans-view.ts';
import { contractFactsView, stepOutcomesView } from '#projections/reports/report-views.ts';
import { runnerMigrations } from '#projections/runner/checkpoint.ts';
import { streamEndsView } from '#projections/runner/stream-ends/stream-ends-view.ts';
import type { View } from '#projections/runner/view.ts';
import { teamBlocksView } from '#projections/teams/blocks-view.ts';
import { teamMembersView } from '#projections/teams/team-members-view.ts';
import { calendarMigrations } from '#workers/daily-work/feed-tokens.ts';
import { documentMigrations } from '#workers/documents/claims.ts';
import { verificationMigrations } from '#workers/history/last-verification.ts';
import { exportMigrations } from '#workers/history/signing-key.ts';
import { identityMigrations } from '#workers/identity/tables.ts';
import { limitsMigrations } from '#workers/limits/limits.ts';
import { heldNoticeMigrations } from '#workers/messages/held-notices.ts';
import { mailMigrations } from '#workers/outbox/migrations.ts';
import { clientLinkMigrations } from '#workers/people/link-tokens.ts';
import { reminderMigrations } from '#workers/people/recipient-tables.ts';
import { contactMigrations } from '#workers/site/contact-messages.ts';
import { restoreMigrations } from '../backup/unfinished-restore.ts';
import {
  checkAccount,
  checkActivity,
  checkBrokerage,
  checkContract,
  checked,
  checkPlan,
} from './state-checks.ts';

// Everything in the database. A feature's tables exist whether or not it is switched on.

export const MIGRATIONS: readonly Migration[] = [
  ...eventLogMigrations,
  ...runnerMigrations,
  ...restoreMigrations,
  ...identityMigrations,
  ...limitsMigrations,
  ...mailMigrations,
  ...calendarMigrations,
  ...reminderMigrations,
  ...clientLinkMigrations,
  ...captchaMigrations,
  ...contactMigrations,
  ...exportMigrations,
  ...documentMigrations,
  ...verificationMigrations,
  ...heldNoticeMigrations,
];

export const VIEWS: readonly View[] = [
  checked(contractSummariesView, checkContract),
  contractPeopleView,
  accountNamesView,
  contactsView,
  openTasksView,
  datesNeededView,
  checked(teamMembersView, checkAccount),
  teamBlocksView,
  checked(savedPlansView, checkPlan),
  checked(brokerageMembersView, checkBrokerage),
  contractFactsView,
  stepOutcomesView,
  billingCustomersView,
  checked(reminderStopsView, checkActivity),
  lackingFilesView,
  streamEndsView,
];
