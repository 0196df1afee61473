import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { KeysPanel } from '#web/features/api-keys/keys-panel.tsx';
import { useAffiliationQuery } from '#web/features/brokerages/api.ts';
import { WebhooksPanel } from '#web/features/webhooks/webhooks-panel.tsx';
import { Page } from '#web/shared/ui/page.tsx';

export function ProgramsPage(): ReactNode {
  const brokerage = useAffiliationQuery().data?.brokerage;
  const supervised = brokerage?.role === 'broker' ? brokerage.name : undefined;
  return (
    <Page
      title="Keys and webhooks"
      lead={
        <p>
          Let another program, such as a CRM, work with your contracts. Its author will want the{' '}
          <Link to="/api-reference">API reference</Link>.
        </p>
      }
      narrow
    >
      <KeysPanel brokerage={supervised} />
      <WebhooksPanel brokerage={supervised} />
    </Page>
  );
}
