import type { ReactNode } from 'react';
import { BrokerPage, BrokersOnly } from '#web/features/brokerages/brokerage-gate.tsx';
import { OfficeChecklist } from '#web/features/reviews/office/office-checklist.tsx';
import { PolicyPanel } from '#web/features/reviews/office/policy-panel.tsx';

export function ChecklistPage(): ReactNode {
  return (
    <BrokersOnly>
      {(brokerage) => (
        <BrokerPage brokerage={brokerage} tab="Checklist">
          <PolicyPanel />
          <OfficeChecklist />
        </BrokerPage>
      )}
    </BrokersOnly>
  );
}
