import type { ReactNode } from 'react';
import { Link, Navigate } from 'react-router-dom';
import { ExportPanel } from '#web/features/audit/export/export-panel.tsx';
import { CheckPanel } from '#web/features/audit/seals/check-panel.tsx';
import { SealsPanel } from '#web/features/audit/seals/seals-panel.tsx';
import { nameOf } from '#web/features/brokerages/api.ts';
import { AffiliationGate, BrokerPage } from '#web/features/brokerages/brokerage-gate.tsx';
import { Page } from '#web/shared/ui/page.tsx';

function OwnAudit(): ReactNode {
  return (
    <Page title="Audit" lead="Proof that the history of your contracts has not been rewritten." narrow>
      <CheckPanel />
      <SealsPanel nameOf={() => 'you'}>
        You can ask for one by e-mail every day, under <Link to="/account">Account</Link>.
      </SealsPanel>
    </Page>
  );
}

export function AuditPage(): ReactNode {
  return (
    <AffiliationGate title="Audit">
      {({ brokerage }) => {
        if (!brokerage) return <OwnAudit />;
        if (brokerage.role !== 'broker') return <Navigate to="/brokerage" replace />;
        return (
          <BrokerPage brokerage={brokerage} tab="Audit">
            <ExportPanel nameOf={(email) => nameOf(brokerage, email)} />
            <CheckPanel />
            <SealsPanel nameOf={(email) => nameOf(brokerage, email)}>
              Every broker gets one by e-mail each day.
            </SealsPanel>
          </BrokerPage>
        );
      }}
    </AffiliationGate>
  );
}
