import type { ComponentType } from 'react';
import { LogoutPage } from '#web/shared/session/logout.tsx';

/** Who may open a route. `with-agent` needs a login and, for a coordinator, a chosen agent. */
export type Access = 'public' | 'logged-in' | 'with-agent';

interface Route {
  path: string;
  access: Access;
  page(): Promise<ComponentType>;
}

/** Every screen but the home page. Each one's code is fetched on its first visit. */
export const ROUTES: Route[] = [
  {
    path: '/today',
    access: 'logged-in',
    page: async () => (await import('#web/pages/today/today-page.tsx')).TodayPage,
  },
  {
    path: '/weekly-updates',
    access: 'logged-in',
    page: async () => (await import('#web/pages/messages/weekly-updates-page.tsx')).WeeklyUpdatesPage,
  },
  {
    path: '/files',
    access: 'logged-in',
    page: async () => (await import('#web/pages/lists/files-page.tsx')).FilesPage,
  },
  {
    path: '/calendar',
    access: 'logged-in',
    page: async () => (await import('#web/pages/calendar/calendar-page.tsx')).CalendarPage,
  },
  {
    path: '/closed-contracts',
    access: 'logged-in',
    page: async () => (await import('#web/pages/lists/closed-page.tsx')).ClosedPage,
  },
  {
    path: '/cancelled-contracts',
    access: 'with-agent',
    page: async () => (await import('#web/pages/lists/cancelled-page.tsx')).CancelledPage,
  },
  {
    path: '/add-contract',
    access: 'logged-in',
    page: async () => (await import('#web/pages/contract/add-page.tsx')).AddPage,
  },
  {
    path: '/import',
    access: 'with-agent',
    page: async () => (await import('#web/pages/lists/import-page.tsx')).ImportPage,
  },
  {
    path: '/contract-details/:id/:tab?',
    access: 'logged-in',
    page: async () => (await import('#web/pages/contract/details-page.tsx')).DetailsPage,
  },
  {
    path: '/contract-people/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/contract/people-page.tsx')).PeoplePage,
  },
  {
    path: '/contract-introductions/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/contract/introductions-page.tsx')).IntroductionsPage,
  },
  {
    path: '/print-contract/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/contract/print/print-page.tsx')).PrintPage,
  },
  {
    path: '/contract-history/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/contract/history-page.tsx')).HistoryPage,
  },
  {
    path: '/edit-contract-info/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/contract/information-page.tsx')).InformationPage,
  },
  {
    path: '/edit-contract-steps/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/contract/workflow-page.tsx')).WorkflowPage,
  },
  {
    path: '/amend-contract/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/contract/amend-page.tsx')).AmendPage,
  },
  {
    path: '/contract-plan/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/contract/change-plan-page.tsx')).ChangePlanPage,
  },
  {
    path: '/cancel-contract/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/contract/cancel-page.tsx')).CancelContractPage,
  },
  {
    path: '/reinstate-contract/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/contract/reinstate-page.tsx')).ReinstatePage,
  },
  {
    path: '/archive-contract/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/contract/delete-page.tsx')).DeletePage,
  },
  {
    path: '/edit-contract-plan/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/contract/steps-page.tsx')).StepsPage,
  },
  {
    path: '/plans',
    access: 'logged-in',
    page: async () => (await import('#web/pages/plans/plans-page.tsx')).PlansPage,
  },
  {
    path: '/plans/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/plans/plan-page.tsx')).PlanPage,
  },
  {
    path: '/plans/:id/copy',
    access: 'logged-in',
    page: async () => (await import('#web/pages/plans/plan-page.tsx')).CopyPlanPage,
  },
  {
    path: '/templates',
    access: 'logged-in',
    page: async () => (await import('#web/pages/templates/templates-page.tsx')).TemplatesPage,
  },
  {
    path: '/templates/new',
    access: 'logged-in',
    page: async () => (await import('#web/pages/templates/template-page.tsx')).NewTemplatePage,
  },
  {
    path: '/templates/:scope/:id/:action?',
    access: 'logged-in',
    page: async () => (await import('#web/pages/templates/template-page.tsx')).TemplatePage,
  },
  {
    path: '/calculator',
    access: 'public',
    page: async () => (await import('#web/pages/plans/calculator-page.tsx')).CalculatorPage,
  },
  {
    path: '/deleted-contracts',
    access: 'logged-in',
    page: async () => (await import('#web/pages/lists/archive-page.tsx')).ArchivePage,
  },
  {
    path: '/brokerage',
    access: 'logged-in',
    page: async () => (await import('#web/pages/brokerage/brokerage-page.tsx')).BrokeragePage,
  },
  {
    path: '/brokerage/members',
    access: 'logged-in',
    page: async () => (await import('#web/pages/brokerage/members-page.tsx')).MembersPage,
  },
  {
    path: '/brokerage/queue',
    access: 'logged-in',
    page: async () => (await import('#web/pages/brokerage/queue-page.tsx')).QueuePage,
  },
  {
    path: '/brokerage/checklist',
    access: 'logged-in',
    page: async () => (await import('#web/pages/brokerage/checklist-page.tsx')).ChecklistPage,
  },
  {
    path: '/brokerage/documents',
    access: 'logged-in',
    page: async () => (await import('#web/pages/brokerage/missing-documents-page.tsx')).MissingDocumentsPage,
  },
  {
    path: '/brokerage/log',
    access: 'logged-in',
    page: async () => (await import('#web/pages/brokerage/log-page.tsx')).LogPage,
  },
  {
    path: '/brokerage/audit',
    access: 'logged-in',
    page: async () => (await import('#web/pages/brokerage/audit-page.tsx')).AuditPage,
  },
  {
    path: '/reports',
    access: 'logged-in',
    page: async () => (await import('#web/pages/reports/reports-page.tsx')).ReportsPage,
  },
  {
    path: '/reports/contracts',
    access: 'logged-in',
    page: async () => (await import('#web/pages/reports/figure-page.tsx')).FigurePage,
  },
  {
    path: '/sub',
    access: 'logged-in',
    page: async () => (await import('#web/pages/billing/subscriptions-page.tsx')).SubscriptionsPage,
  },
  {
    path: '/sub/payment/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/billing/payment-page.tsx')).PaymentPage,
  },
  {
    path: '/sub/card/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/billing/card-page.tsx')).CardPage,
  },
  {
    path: '/sub/cancel/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/billing/cancel-page.tsx')).CancelPage,
  },
  {
    path: '/sub/add-users',
    access: 'logged-in',
    page: async () => (await import('#web/pages/account/team-page.tsx')).TeamPage,
  },
  {
    path: '/select-agent',
    access: 'logged-in',
    page: async () => (await import('#web/pages/account/choose-agent-page.tsx')).ChooseAgentPage,
  },
  {
    path: '/account',
    access: 'logged-in',
    page: async () => (await import('#web/pages/account/account-page.tsx')).AccountPage,
  },
  {
    path: '/programs',
    access: 'logged-in',
    page: async () => (await import('#web/pages/programs/programs-page.tsx')).ProgramsPage,
  },
  {
    path: '/programs/webhooks/:id',
    access: 'logged-in',
    page: async () => (await import('#web/pages/programs/webhook-page.tsx')).WebhookPage,
  },
  {
    path: '/second-factor',
    access: 'logged-in',
    page: async () => (await import('#web/pages/account/second-factor-page.tsx')).SecondFactorPage,
  },
  {
    path: '/login',
    access: 'public',
    page: async () => (await import('#web/pages/account/login-page.tsx')).LoginPage,
  },
  {
    path: '/logout',
    access: 'public',
    page: async () => LogoutPage,
  },
  {
    path: '/signup',
    access: 'public',
    page: async () => (await import('#web/pages/account/register-page.tsx')).RegisterPage,
  },
  {
    path: '/confirm-signup/:id',
    access: 'public',
    page: async () => (await import('#web/pages/account/confirm-page.tsx')).ConfirmPage,
  },
  {
    path: '/forgot-password',
    access: 'public',
    page: async () => (await import('#web/pages/account/forgot-page.tsx')).ForgotPage,
  },
  {
    path: '/reset-password',
    access: 'public',
    page: async () => (await import('#web/pages/account/reset-page.tsx')).ResetPage,
  },
  {
    path: '/landing',
    access: 'public',
    page: async () => (await import('#web/pages/site/landing-page.tsx')).LandingPage,
  },
  {
    path: '/about',
    access: 'public',
    page: async () => (await import('#web/pages/site/about-page.tsx')).AboutPage,
  },
  {
    path: '/api-reference',
    access: 'public',
    page: async () => (await import('#web/pages/site/api-reference-page.tsx')).ApiReferencePage,
  },
  {
    path: '/contact',
    access: 'public',
    page: async () => (await import('#web/pages/site/contact-page.tsx')).ContactPage,
  },
  {
    path: '/invitation',
    access: 'logged-in',
    page: async () => (await import('#web/pages/site/share-page.tsx')).SharePage,
  },
];
