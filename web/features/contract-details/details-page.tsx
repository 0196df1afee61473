import type { ReactNode } from 'react';
import { wallClockAt } from '#domain/calendar/wall-clock.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { formatStreet } from '#domain/places/address.ts';
import { Page } from '#web/ui/page.tsx';
import { useNow } from '#web/ui/use-now.ts';
import { AmendmentList } from '../amendments/amendment-list.tsx';
import { DeletedBanner } from '../archive/deleted-banner.tsx';
import { FilingPanel } from '../brokerage/filing-panel.tsx';
import { CalendarButton } from '../calendar/calendar-button.tsx';
import { AddressLines } from '../contracts/address-lines.tsx';
import { ContractGate, isDeleted } from '../contracts/contract-gate.tsx';
import { DASHBOARD } from '../contracts/paths.ts';
import { useOpenedFrom } from '../contracts/use-way-back.ts';
import { Attached } from '../documents/attached.tsx';
import { DocumentsPanel } from '../documents/documents-panel.tsx';
import { DocumentsProvider } from '../documents/documents-provider.tsx';
import { UpdateStep } from '../people/update-step.tsx';
import { DatesNotice } from '../plans/changing/dates-notice.tsx';
import { ScreenOnly } from '../print/screen-only.tsx';
import { ClientRemindersOff } from '../reminders/client-reminders-off.tsx';
import { UnreachedPeople } from '../reminders/unreached-people.tsx';
import { Actions, hasActions } from './actions.tsx';
import { Countdown } from './countdown.tsx';
import { DrawnTimeline } from './drawn-timeline/drawn-timeline.tsx';
import { FileFacts } from './file-facts.tsx';
import { FinishFile } from './finish-file.tsx';
import { LeftBehind } from './left-behind.tsx';
import { PartyCards } from './party-cards.tsx';
import { Timeline } from './timeline.tsx';
import { ZoneOffer } from './zone-offer.tsx';

function Details({ contract }: { contract: ContractRecord }): ReactNode {
  const instant = useNow();
  const now = wallClockAt(instant, contract.time_zone);
  const openedFrom = useOpenedFrom(contract.contract_id);
  return (
    <Page
      title={formatStreet(contract)}
      heading={<AddressLines address={contract} />}
      back={openedFrom ?? DASHBOARD}
      actions={
        hasActions(contract) ? (
          <Actions contract={contract} />
        ) : (
          contract.contract_status === 'Pending' && <CalendarButton />
        )
      }
    >
      <ScreenOnly contract={contract} at={instant}>
        {isDeleted(contract) && <DeletedBanner contract={contract} />}
        {!isDeleted(contract) && <DatesNotice contract={contract} />}
        <Countdown contract={contract} now={now} />
        {contract.rights.includes('edit') &&
          contract.contract_status === 'Pending' &&
          !isDeleted(contract) &&
          (contract.closed_on ? <FinishFile contract={contract} /> : <ZoneOffer contract={contract} />)}
        {!isDeleted(contract) && <ClientRemindersOff contract={contract} />}
        <DrawnTimeline contract={contract} now={now} />
        <FilingPanel contract={contract} />
        <PartyCards contract={contract} />
        {contract.rights.includes('internal') && !isDeleted(contract) && (
          <UnreachedPeople contract={contract} />
        )}
        <DocumentsProvider contract={contract}>
          <Timeline
            underTitle={({ step_id }) => <Attached step_id={step_id} />}
            contract={contract}
            now={now}
            byStatus={(step) => <UpdateStep contract={contract} step={step} />}
            underDate={(step) =>
              contract.rights.includes('edit') && <LeftBehind contract={contract} step={step} />
            }
          />
          <AmendmentList
            contract={contract}
            underTitle={({ amendment_id }) => <Attached amendment_id={amendment_id} />}
          />
          <DocumentsPanel />
          <FileFacts contract={contract} />
        </DocumentsProvider>
      </ScreenOnly>
    </Page>
  );
}

export function DetailsPage(): ReactNode {
  return <ContractGate right="view">{(contract) => <Details contract={contract} />}</ContractGate>;
}
