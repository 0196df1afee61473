import { IconCheckbox } from '@tabler/icons-react';
import type { ComponentType, ReactNode } from 'react';
import { Navigate, useNavigate, useParams } from 'react-router-dom';
import { wallClockAt } from '#domain/calendar/wall-clock.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { Right } from '#domain/contracts/rights.ts';
import { formatStreet } from '#domain/places/address.ts';
import { DeletedBanner } from '#web/features/brokerages/archive/deleted-banner.tsx';
import { Actions } from '#web/features/contracts/details/actions.tsx';
import { Countdown } from '#web/features/contracts/details/countdown.tsx';
import type { ContractNow } from '#web/features/contracts/details/step-state.ts';
import { bookingActions, OPEN_BOOKING } from '#web/features/daily-work/appointments/booking-actions.ts';
import { NextAppointment } from '#web/features/daily-work/appointments/next-appointment.tsx';
import { CalendarButton } from '#web/features/daily-work/feeds/calendar-button.tsx';
import { LogCallButton } from '#web/features/daily-work/notes/log-call-button.tsx';
import { FOCUS_NEW_TODO } from '#web/features/daily-work/todos/add-todo.tsx';
import { TodosAndNotes } from '#web/features/daily-work/todos-and-notes.tsx';
import { DocumentsProvider } from '#web/features/documents/documents-provider.tsx';
import { ComposeProvider } from '#web/features/messages/compose/compose-provider.tsx';
import { CancellationOffer, WriteButton } from '#web/features/messages/compose/write-buttons.tsx';
import { Failures } from '#web/features/messages/sent/failures.tsx';
import { ContractLetterhead } from '#web/features/people/letterhead/letterhead.tsx';
import { AddressLines } from '#web/shared/contract/address-lines.tsx';
import { ContractGate, isDeleted } from '#web/shared/contract/contract-gate.tsx';
import { type ContractTab, DASHBOARD, detailsPath, tabPath } from '#web/shared/contract/paths.ts';
import { useOpenedFrom } from '#web/shared/contract/use-way-back.ts';
import { needsAgent, useLoggedIn } from '#web/shared/session/session.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Page } from '#web/shared/ui/page.tsx';
import { usePageActions } from '#web/shared/ui/page-actions.ts';
import { Tabs } from '#web/shared/ui/tabs.tsx';
import { useNow } from '#web/shared/ui/use-now.ts';
import { ScreenOnly } from './print/screen-only.tsx';
import { DocumentsTab } from './tabs/documents-tab.tsx';
import { HistoryTab } from './tabs/history-tab.tsx';
import { MessagesTab } from './tabs/messages-tab.tsx';
import { PeopleTab } from './tabs/people-tab.tsx';
import { TimelineTab } from './tabs/timeline-tab.tsx';

interface Tab {
  /** The end of its address. The Timeline has none. */
  name?: ContractTab;
  label: string;
  right: Right;
  Body: ComponentType<ContractNow>;
}

const TABS: Tab[] = [
  { label: 'Timeline', right: 'view', Body: TimelineTab },
  { name: 'notes', label: 'To-dos and notes', right: 'internal', Body: TodosAndNotes },
  { name: 'documents', label: 'Documents', right: 'view', Body: DocumentsTab },
  { name: 'people', label: 'People', right: 'view', Body: PeopleTab },
  { name: 'messages', label: 'Messages', right: 'internal', Body: MessagesTab },
  { name: 'history', label: 'History', right: 'internal', Body: HistoryTab },
];

/** Until a coordinator has chosen an agent, they have no dashboard. */
const ALL_FILES = { to: '/files', label: 'Back to All Files' };

function leaversNotice({ contract_status }: ContractRecord): string {
  return contract_status === 'Pending'
    ? 'The agent has left the brokerage, so this file becomes read-only with its last step, or when it is cancelled'
    : 'The agent has left the brokerage. This file can be changed only while a broker waits for a document';
}

function Details({ contract }: { contract: ContractRecord }): ReactNode {
  const session = useLoggedIn();
  const instant = useNow();
  const now = wallClockAt(instant, contract.time_zone);
  const openedFrom = useOpenedFrom(contract.contract_id);
  const { tab: wanted } = useParams();
  const isTeam = contract.rights.includes('internal');
  const tabs = TABS.filter(({ right }) => contract.rights.includes(right));
  const tab = tabs.find(({ name }) => name === wanted);
  const navigate = useNavigate();
  const addTodo = (): void => void navigate(tabPath(contract, 'notes'), { state: FOCUS_NEW_TODO });
  usePageActions(
    contract.rights.includes('edit') ? [{ label: 'Add a to-do', icon: IconCheckbox, run: addTodo }] : [],
  );
  // The Timeline offers this itself.
  const book = (): void => void navigate(detailsPath(contract), { state: OPEN_BOOKING });
  usePageActions(wanted ? bookingActions(contract, book) : []);
  if (!tab) return <Navigate to={detailsPath(contract)} replace />;

  const body = <tab.Body contract={contract} now={now} />;
  return (
    <Page
      title={tab.name ? `${tab.label} · ${formatStreet(contract)}` : formatStreet(contract)}
      heading={<AddressLines address={contract} />}
      lead={
        isTeam &&
        contract.agent_email !== session.email &&
        `Agent: ${contract.agent_name ?? contract.agent_email}`
      }
      back={openedFrom ?? (needsAgent(session) ? ALL_FILES : DASHBOARD)}
      compact={isTeam}
      actions={
        isTeam ? (
          <Actions contract={contract}>
            {contract.rights.includes('edit') && <WriteButton contract={contract} />}
            {contract.rights.includes('edit') && <LogCallButton contract={contract} />}
          </Actions>
        ) : (
          contract.contract_status === 'Pending' && <CalendarButton />
        )
      }
    >
      {(contract.read_only_reason || contract.agent_has_left) && (
        <div className="no-print">
          <Notice kind="info">{contract.read_only_reason ?? leaversNotice(contract)}.</Notice>
        </div>
      )}
      {isDeleted(contract) && <DeletedBanner contract={contract} />}
      {contract.rights.includes('edit') && <CancellationOffer contract={contract} />}
      {contract.rights.includes('edit') && <Failures contractId={contract.contract_id} />}
      {!isTeam && <ContractLetterhead contractId={contract.contract_id} />}
      <div className="no-print">
        <Countdown contract={contract} now={now} band={isTeam}>
          {!isTeam && <NextAppointment contract={contract} today={now.date} />}
        </Countdown>
      </div>
      <Tabs
        label="Contract"
        tabs={tabs.map(({ name, label }) => ({
          label,
          to: name ? tabPath(contract, name) : detailsPath(contract),
        }))}
      />
      <DocumentsProvider contract={contract}>
        {tab.name === 'history' ? (
          body
        ) : (
          <ScreenOnly contract={contract} at={instant}>
            {body}
          </ScreenOnly>
        )}
      </DocumentsProvider>
    </Page>
  );
}

export function DetailsPage(): ReactNode {
  return (
    <ComposeProvider>
      <ContractGate right="view">{(contract) => <Details contract={contract} />}</ContractGate>
    </ComposeProvider>
  );
}
