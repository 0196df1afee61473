import type { ReactNode } from 'react';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { ContractDrafts } from '#web/features/messages/drafts/drafts-panel.tsx';
import { IntroductionsOffer } from '#web/features/messages/drafts/introductions-offer.tsx';
import { MessageList } from '#web/features/messages/sent/message-list.tsx';

export function MessagesTab({ contract }: { contract: ContractRecord }): ReactNode {
  return (
    <>
      <IntroductionsOffer contract={contract} />
      <ContractDrafts contract={contract} />
      <MessageList contract={contract} />
    </>
  );
}
