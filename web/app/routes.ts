import type { ComponentType } from 'react';
import { LogoutPage } from '#web/features/session/logout.tsx';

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
    page: async () => (await import('#web/features/today/today-page.tsx')).TodayPage,
  },
  {
    path: '/closed-contracts',
    access: 'logged-in',
    page: async () => {
      const [{ afterChoosingAgent }, { ClosedPage }] = await Promise.all([
        import('#web/features/teams/choose-agent-page.tsx'),
        import('#web/features/contract-list/list-page.tsx'),
      ]);
      return afterChoosingAgent(ClosedPage);
    },
  },
  {
    path: '/cancelled-contracts',
    access: 'with-agent',
    page: async () => (await import('#web/features/contract-list/list-page.tsx')).CancelledPage,
  },
  {
    path: '/add-contract',
    access: 'with-agent',
    page: async () => (await import('#web/features/contract-editing/add-page.tsx')).AddPage,
  },
  {
    path: '/import',
    access: 'with-agent',
    page: async () => (await import('#web/features/import/import-page.tsx')).ImportPage,
  },
  {
    path: '/contract-details/:id',
    access: 'logged-in',
    page: async () => (await import('#web/features/contract-details/details-page.tsx')).DetailsPage,
  },
  {
    path: '/contract-people/:id',
    access: 'logged-in',
    page: async () => (await import('#web/features/people/people-page.tsx')).PeoplePage,
  },
  {
    path: '/print-contract/:id',
    access: 'logged-in',
    page: async () => (await import('#web/features/print/print-page.tsx')).PrintPage,
  },
  {
    path: '/contract-history/:id',
    access: 'logged-in',
    page: async () => (await import('#web/features/history/history-page.tsx')).HistoryPage,
  },
  {
    path: '/edit-contract-info/:id',
    access: 'logged-in',
    page: async () => (await import('#web/features/contract-editing/information-page.tsx')).InformationPage,
  },
  {
    path: '/edit-contract-steps/:id',
    access: 'logged-in',
    page: async () => (await import('#web/features/contract-editing/workflow-page.tsx')).WorkflowPage,
  },
  {
    path: '/amend-contract/:id',
    access: 'logged-in',
    page: async () => (await import('#web/features/amendments/amend-page.tsx')).AmendPage,
  },
  {
    path: '/contract-plan/:id',
    access: 'logged-in',
    page: async () => (await import('#web/features/plans/changing/change-plan-page.tsx')).ChangePlanPage,
  },
  {
    path: '/cancel-contract/:id',
    access: 'logged-in',
    page: async () => (await import('#web/features/cancellation/cancel-page.tsx')).CancelContractPage,
  },
  {
    path: '/reinstate-contract/:id',
    access: 'logged-in',
    page: async () => (await import('#web/features/cancellation/reinstate-page.tsx')).ReinstatePage,
  },
  {
    path: '/archive-contract/:id',
    access: 'logged-in',
    page: async () => (await import('#web/features/contract-editing/delete-page.tsx')).DeletePage,
  },
  {
    path: '/edit-contract-plan/:id',
    access: 'logged-in',
    page: async () => (await import('#web/features/plans/contract-steps/steps-page.tsx')).StepsPage,
  },
  {
    path: '/plans',
    access: 'with-agent',
    page: async () => (await import('#web/features/plans/saved/plans-page.tsx')).PlansPage,
  },
  {
    path: '/plans/:id',
    access: 'with-agent',
    page: async () => (await import('#web/features/plans/saved/plan-page.tsx')).PlanPage,
  },
  {
    path: '/plans/:id/copy',
    access: 'with-agent',
    page: async () => (await import('#web/features/plans/saved/plan-page.tsx')).CopyPlanPage,
  },
  {
    path: '/calculator',
    access: 'public',
    page: async () => (await import('#web/features/calculator/calculator-page.tsx')).CalculatorPage,
  },
  {
    path: '/deleted-contracts',
    access: 'logged-in',
    page: async () => (await import('#web/features/archive/archive-page.tsx')).ArchivePage,
  },
  {
    path: '/brokerage',
    access: 'logged-in',
    page: async () => (await import('#web/features/brokerage/brokerage-page.tsx')).BrokeragePage,
  },
  {
    path: '/brokerage/members',
    access: 'logged-in',
    page: async () => (await import('#web/features/brokerage/members-page.tsx')).MembersPage,
  },
  {
    path: '/brokerage/documents',
    access: 'logged-in',
    page: async () =>
      (await import('#web/features/brokerage/missing-documents-page.tsx')).MissingDocumentsPage,
  },
  {
    path: '/brokerage/log',
    access: 'logged-in',
    page: async () => (await import('#web/features/reports/log-page.tsx')).LogPage,
  },
  {
    path: '/reports',
    access: 'logged-in',
    page: async () => (await import('#web/features/reports/reports-page.tsx')).ReportsPage,
  },
  {
    path: '/reports/contracts',
    access: 'logged-in',
    page: async () => (await import('#web/features/reports/figure-page.tsx')).FigurePage,
  },
  {
    path: '/sub',
    access: 'logged-in',
    page: async () => (await import('#web/features/subscriptions/subscriptions-page.tsx')).SubscriptionsPage,
  },
  {
    path: '/sub/payment/:id',
    access: 'logged-in',
    page: async () => (await import('#web/features/subscriptions/payment-page.tsx')).PaymentPage,
  },
  {
    path: '/sub/card/:id',
    access: 'logged-in',
    page: async () => (await import('#web/features/subscriptions/card-page.tsx')).CardPage,
  },
  {
    path: '/sub/cancel/:id',
    access: 'logged-in',
    page: async () => (await import('#web/features/subscriptions/cancel-page.tsx')).CancelPage,
  },
  {
    path: '/sub/add-users',
    access: 'logged-in',
    page: async () => (await import('#web/features/teams/team-page.tsx')).TeamPage,
  },
  {
    path: '/select-agent',
    access: 'logged-in',
    page: async () => (await import('#web/features/teams/choose-agent-page.tsx')).ChooseAgentPage,
  },
  {
    path: '/account',
    access: 'logged-in',
    page: async () => (await import('#web/features/account/account-page.tsx')).AccountPage,
  },
  {
    path: '/login',
    access: 'public',
    page: async () => (await import('#web/features/sign-in/login-page.tsx')).LoginPage,
  },
  {
    path: '/logout',
    access: 'public',
    page: async () => LogoutPage,
  },
  {
    path: '/signup',
    access: 'public',
    page: async () => (await import('#web/features/sign-in/register-page.tsx')).RegisterPage,
  },
  {
    path: '/confirm-signup/:id',
    access: 'public',
    page: async () => (await import('#web/features/sign-in/confirm-page.tsx')).ConfirmPage,
  },
  {
    path: '/forgot-password',
    access: 'public',
    page: async () => (await import('#web/features/sign-in/forgot-page.tsx')).ForgotPage,
  },
  {
    path: '/reset-password',
    access: 'public',
    page: async () => (await import('#web/features/sign-in/reset-page.tsx')).ResetPage,
  },
  {
    path: '/landing',
    access: 'public',
    page: async () => (await import('#web/features/landing/landing-page.tsx')).LandingPage,
  },
  {
    path: '/about',
    access: 'public',
    page: async () => (await import('#web/features/about/about-page.tsx')).AboutPage,
  },
  {
    path: '/contact',
    access: 'public',
    page: async () => (await import('#web/features/contact/contact-page.tsx')).ContactPage,
  },
  {
    path: '/invitation',
    access: 'logged-in',
    page: async () => (await import('#web/features/share/share-page.tsx')).SharePage,
  },
];
