import type { ReactNode } from 'react';
import { formatStreet } from '#domain/places/address.ts';
import { Introductions } from '#web/features/messages/drafts/introductions.tsx';
import { DatesNotice } from '#web/features/plans/changing/dates-notice.tsx';
import { ContractGate } from '#web/shared/contract/contract-gate.tsx';
import { backToDetails } from '#web/shared/contract/paths.ts';
import { Page } from '#web/shared/ui/page.tsx';

export function IntroductionsPage(): ReactNode {
  return (
    <ContractGate right="edit">
      {(contract) => (
        <Page
          title="Introductions"
          lead={`Everyone on ${formatStreet(contract)} gets their own dates, and a private link that needs no account.`}
          back={backToDetails(contract)}
        >
          <DatesNotice contract={contract} />
          <Introductions contract={contract} />
        </Page>
      )}
    </ContractGate>
  );
}
