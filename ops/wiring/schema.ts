import { captchaMigrations } from '#command-api/captcha/altcha.ts';
import { contactMigrations } from '#command-api/contact/messages.ts';
import { documentMigrations } from '#command-api/documents/claims.ts';
import { exportMigrations } from '#command-api/exports/signing-key.ts';
import { verificationMigrations } from '#command-api/health/last-verification.ts';
import { identityMigrations } from '#command-api/identity/built-in/tables.ts';
import { limitsMigrations } from '#command-api/limits/limits.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import { eventLogMigrations } from '#event-store/postgres/migrations.ts';
import { heldNoticeMigrations } from '#projections/amendments/held-notices.ts';
import { billingCustomersView } from '#projections/billing-customers/customers-view.ts';
import { brokerageMembersView } from '#projections/brokerages/members-view.ts';
import { calendarMigrations } from '#projections/calendar/feeds.ts';
import { clientLinkMigrations } from '#projections/client-links/tokens.ts';
import { accountNamesView } from '#projections/contract-lists/account-names-view.ts';
import { contractPeopleView } from '#projections/contract-lists/people-view.ts';
import { contractSummariesView } from '#projections/contract-lists/summaries-view.ts';
import { datesNeededView } from '#projections/dates-needed/dates-needed-view.ts';
import { lackingFilesView } from '#projections/documents/lacking-files.ts';
import { mailMigrations } from '#projections/mail/migrations.ts';
import { openTasksView } from '#projections/open-tasks/open-tasks-view.ts';
import { contactsView } from '#projections/people/contacts-view.ts';
import { reminderMigrations } from '#projections/reminders/migrations.ts';
import { reminderStopsView } from '#projections/reminders/stops-view.ts';
import { contractFactsView, stepOutcomesView } from '#projections/reports/report-views.ts';
import { runnerMigrations } from '#projections/runner/checkpoint.ts';
import type { View } from '#projections/runner/view.ts';
import { savedPlansView } from '#projections/saved-plans/saved-plans-view.ts';
import { streamEndsView } from '#projections/stream-ends/stream-ends-view.ts';
import { teamBlocksView } from '#projections/teams/blocks-view.ts';
import { teamMembersView } from '#projections/teams/team-members-view.ts';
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
