import type { ReactNode } from 'react';
import { Navigate } from 'react-router-dom';
import { AffiliationGate, BrokerPage } from '#web/features/brokerages/brokerage-gate.tsx';

export function AuditPage(): ReactNode {
  return (
    <AffiliationGate title="Audit">
      {({ brokerage }) => {
        if (brokerage?.role !== 'broker') return <Navigate to="/brokerage" replace />;
        return (
          <BrokerPage brokerage={brokerage} tab="Audit">
            {null}
          </BrokerPage>
        );
      }}
    </AffiliationGate>
  );
}
