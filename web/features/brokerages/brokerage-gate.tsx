import type { ReactNode } from 'react';
import { Navigate, NavLink } from 'react-router-dom';
import type { AffiliationReply } from '#command-api/brokerages/schemas.ts';
import { failureOf } from '#web/shared/api/failure.ts';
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
  'Missing Documents': '/brokerage/documents',
  'Transaction Log': '/brokerage/log',
  Audit: '/brokerage/audit',
  Members: '/brokerage/members',
};

interface BrokerPageProps {
  brokerage: Brokerage;
  tab: keyof typeof TABS;
  actions?: ReactNode;
  children: ReactNode;
}

export function BrokerPage({ brokerage, tab, actions, children }: BrokerPageProps): ReactNode {
  const open = brokerage.agents_on_file.reduce((sum, agent) => sum + agent.open, 0);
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
          </NavLink>
        ))}
      </nav>
      {children}
    </Page>
  );
}
