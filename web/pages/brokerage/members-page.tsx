import type { ReactNode } from 'react';
import { BrokerPage, BrokersOnly } from '#web/features/brokerages/brokerage-gate.tsx';
import { LeftBehind } from '#web/features/brokerages/left-behind.tsx';
import { Rename } from '#web/features/brokerages/rename.tsx';
import { Roster } from '#web/features/brokerages/roster.tsx';
import { BrokerageLogoPanel } from '#web/features/people/letterhead/letterhead-panels.tsx';

export function MembersPage(): ReactNode {
  return (
    <BrokersOnly>
      {(brokerage) => (
        <BrokerPage brokerage={brokerage} tab="Members" actions={<Rename current={brokerage.name} />}>
          <LeftBehind brokerage={brokerage} />
          <Roster brokerage={brokerage}>
            <BrokerageLogoPanel />
          </Roster>
        </BrokerPage>
      )}
    </BrokersOnly>
  );
}
