import type { ReactNode } from 'react';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { PartyCards } from '#web/features/contracts/details/party-cards.tsx';
import { ClientRemindersOff } from '#web/features/messages/client-reminders-off.tsx';
import { IntroductionsOffer } from '#web/features/messages/drafts/introductions-offer.tsx';
import { PeopleList } from '#web/features/people/people-list.tsx';
import { UnreachedPeople } from '#web/features/people/unreached-people.tsx';
import { isDeleted } from '#web/shared/contract/contract-gate.tsx';

export function PeopleTab({ contract }: { contract: ContractRecord }): ReactNode {
  if (!contract.rights.includes('internal')) return <PartyCards contract={contract} />;
  return (
    <>
      {!isDeleted(contract) && <ClientRemindersOff contract={contract} />}
      {!isDeleted(contract) && <UnreachedPeople contract={contract} />}
      <IntroductionsOffer contract={contract} />
      <PeopleList contract={contract} />
    </>
  );
}
