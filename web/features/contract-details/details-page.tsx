import { Button } from '@mantine/core';
import { IconListCheck, IconPencil, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { wallClockAt } from '#domain/calendar/wall-clock.ts';
import type { ContractRecord } from '#domain/contract/record.ts';
import { formatStreet } from '#domain/places/address.ts';
import { Page } from '#web/ui/page.tsx';
import { useNow } from '#web/ui/use-now.ts';
import { AddressLines } from '../contracts/address-lines.tsx';
import { ContractGate } from '../contracts/contract-gate.tsx';
import { DASHBOARD } from '../contracts/paths.ts';
import { UnreachedPeople } from '../reminders/unreached-people.tsx';
import { Countdown } from './countdown.tsx';
import { PartyCards } from './party-cards.tsx';
import { Timeline } from './timeline.tsx';

function Actions({ contract: { contract_id, rights } }: { contract: ContractRecord }): ReactNode {
  return (
    <>
      <Button
        component={Link}
        to={`/edit-contract-steps/${contract_id}`}
        leftSection={<IconListCheck size={16} aria-hidden />}
      >
        Edit Workflow
      </Button>
      <Button
        component={Link}
        to={`/edit-contract-info/${contract_id}`}
        variant="default"
        leftSection={<IconPencil size={16} aria-hidden />}
      >
        Edit Information
      </Button>
      {rights.includes('archive') && (
        <Button
          component={Link}
          to={`/archive-contract/${contract_id}`}
          variant="default"
          leftSection={<IconTrash size={16} aria-hidden />}
        >
          Delete Contract
        </Button>
      )}
    </>
  );
}

function Details({ contract }: { contract: ContractRecord }): ReactNode {
  const now = wallClockAt(useNow(), contract.time_zone);
  return (
    <Page
      title={formatStreet(contract)}
      heading={<AddressLines address={contract} />}
      back={DASHBOARD}
      actions={contract.rights.includes('edit') && <Actions contract={contract} />}
    >
      <Countdown contract={contract} now={now} />
      <PartyCards contract={contract} />
      {contract.rights.includes('internal') && <UnreachedPeople contractId={contract.contract_id} />}
      <Timeline contract={contract} now={now} />
    </Page>
  );
}

export function DetailsPage(): ReactNode {
  return <ContractGate right="view">{(contract) => <Details contract={contract} />}</ContractGate>;
}
