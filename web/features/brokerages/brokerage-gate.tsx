import type { ReactNode } from 'react';
import { Navigate, NavLink } from 'react-router-dom';
import type { AffiliationReply } from '#command-api/brokerages/schemas.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { useQueueSizeQuery } from '#web/shared/contract/checklist-api.ts';
import { QUEUE_PATH } from '#web/shared/contract/paths.ts';
import { count } from '#web/shared/contract/wording.ts';
import { Page } from '#web/shared/ui/page.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { type Brokerage, useAffiliationQuery } from './api.ts';
import classes from './brokerage.module.css';

interface AffiliationGateProps {
  title: string;
  children(affiliation: AffiliationReply): ReactNode;
}

export function AffiliationGate({ title, children }: AffiliationGateProps): ReactNode {
  const { data, error, isFetching, refetch } = useAffiliationQuery(undefined, {
    refetchOnMountOrArgChange: true,
  });
  if (data) return children(data);
  if (!error || isFetching) return <Loading />;
  return (
    <Page title={title}>
      <LoadFailure message={failureOf(error).message} retry={refetch} />
    </Page>
  );
}

export function BrokersOnly({ children }: { children(brokerage: Brokerage): ReactNode }): ReactNode {
  return (
    <AffiliationGate title="Brokerage">
      {({ brokerage }) =>
        brokerage?.role === 'broker' ? children(brokerage) : <Navigate to="/brokerage" replace />
      }
    </AffiliationGate>
  );
}

const TABS = {
  Contracts: '/brokerage',
  'Review Queue': QUEUE_PATH,
  'Missing Documents': '/brokerage/documents',
  Checklist: '/brokerage/checklist',
  'Transaction Log': '/brokerage/log',
  Audit: '/brokerage/audit',
  Members: '/brokerage/members',
  Keys: '/programs',
};

interface BrokerPageProps {
  brokerage: Brokerage;
  tab: keyof typeof TABS;
  actions?: ReactNode;
  children: ReactNode;
}

export function BrokerPage({ brokerage, tab, actions, children }: BrokerPageProps): ReactNode {
  const open = brokerage.agents_on_file.reduce((sum, agent) => sum + agent.open, 0);
  const waiting = useQueueSizeQuery(undefined, { refetchOnMountOrArgChange: true }).data?.total ?? 0;
  return (
    <Page
      title={`${tab} · ${brokerage.name}`}
      heading={brokerage.name}
      lead={`Today: ${count(brokerage.members.length, 'member')} and ${count(open, 'open contract')}`}
      actions={actions}
    >
      <nav className={classes.tabs} aria-label="Brokerage">
        {Object.entries(TABS).map(([label, to]) => (
          <NavLink key={to} to={to} end>
            {label}
            {to === QUEUE_PATH && waiting > 0 && ` (${waiting.toLocaleString('en-US')})`}
          </NavLink>
        ))}
      </nav>
      {children}
    </Page>
  );
}
