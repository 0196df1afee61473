import type { ReactNode } from 'react';
import { Page } from '#web/ui/page.tsx';
import { AffiliationGate } from './brokerage-gate.tsx';
import { Files } from './files.tsx';
import { FoundBrokerage, Invitations } from './joining.tsx';
import { Members } from './members.tsx';
import { NotOnFile, OwnMembership } from './own-membership.tsx';

export function BrokeragePage(): ReactNode {
  return (
    <AffiliationGate title="Brokerage">
      {({ brokerage, invitations }) => {
        const invited = <Invitations invitations={invitations} own={brokerage} />;
        if (brokerage?.role === 'broker') return <Files brokerage={brokerage}>{invited}</Files>;
        if (brokerage) {
          return (
            <Page title={brokerage.name} lead="You are an agent of this brokerage." narrow>
              {invited}
              <NotOnFile />
              <Members brokerage={brokerage} />
              <OwnMembership brokerage={brokerage} />
            </Page>
          );
        }
        return (
          <Page
            title="Brokerage"
            lead="A brokerage keeps its agents' contracts on file, with file numbers, reviews and a transaction log. To join one, ask its broker to invite you."
            narrow
          >
            {invited}
            <FoundBrokerage folded={invitations.length > 0} />
          </Page>
        );
      }}
    </AffiliationGate>
  );
}
