import { Button } from '@mantine/core';
import { IconUserPlus, IconUsers } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { LinkState } from '#command-api/people/links/schemas.ts';
import { MAX_PEOPLE } from '#domain/contracts/party.ts';
import type { PersonRecord } from '#domain/contracts/person-record.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { Page } from '#web/ui/page.tsx';
import { Panel } from '#web/ui/panel.tsx';
import { Empty, LoadFailure } from '#web/ui/states.tsx';
import { useLinksQuery } from '../client-link/api.ts';
import { LinkDialog } from '../client-link/link-dialog.tsx';
import { AddressLines } from '../contracts/address-lines.tsx';
import { ContractGate } from '../contracts/contract-gate.tsx';
import { backToDetails } from '../contracts/paths.ts';
import { ClientRemindersOff } from '../reminders/client-reminders-off.tsx';
import { UnreachedPeople } from '../reminders/unreached-people.tsx';
import { failureOf } from '../server/failure.ts';
import classes from './people.module.css';
import { PersonDialog } from './person-dialog.tsx';
import { type PersonAction, PersonRow } from './person-row.tsx';
import { RemoveDialog } from './remove-dialog.tsx';

type Chosen = { action: 'add' } | { action: PersonAction; person: PersonRecord };

function People({ contract }: { contract: ContractRecord }): ReactNode {
  const { contract_id: contractId, people } = contract;
  const mayEdit = contract.rights.includes('edit');
  const { data, error, refetch } = useLinksQuery(contractId, {
    skip: !mayEdit,
    refetchOnMountOrArgChange: true,
  });
  const [chosen, setChosen] = useState<Chosen>();
  const close = (): void => setChosen(undefined);
  const linkOf = (person: PersonRecord): LinkState | undefined =>
    data?.links.find(({ person_id }) => person_id === person.person_id);

  return (
    <Page
      title="People and Links"
      heading={<AddressLines address={contract} />}
      back={backToDetails(contract)}
      actions={
        mayEdit && (
          <Button
            leftSection={<IconUserPlus size={16} aria-hidden />}
            disabled={people.length >= MAX_PEOPLE}
            onClick={() => setChosen({ action: 'add' })}
          >
            Add a person
          </Button>
        )
      }
    >
      <ClientRemindersOff contract={contract} />
      {mayEdit && <UnreachedPeople contract={contract} />}
      {error && <LoadFailure message={failureOf(error).message} retry={refetch} />}
      {people.length === 0 ? (
        <Empty icon={IconUsers} title="Nobody is on this contract yet">
          Add the buyer, the seller and everyone who works on the deal. Each can get a link that needs no
          account.
        </Empty>
      ) : (
        <Panel
          title="People and Links"
          aside={people.length > MAX_PEOPLE - 10 && `${people.length} of at most ${MAX_PEOPLE}`}
          flush
        >
          <ul className={classes.people}>
            {people.map((person) => (
              <PersonRow
                key={person.person_id}
                contract={contract}
                person={person}
                link={linkOf(person)}
                onChoose={(action) => setChosen({ action, person })}
              />
            ))}
          </ul>
        </Panel>
      )}
      {chosen?.action === 'add' && <PersonDialog contract={contract} onClose={close} />}
      {chosen?.action === 'edit' && (
        <PersonDialog contract={contract} person={chosen.person} onClose={close} />
      )}
      {chosen?.action === 'remove' && (
        <RemoveDialog contractId={contractId} person={chosen.person} onClose={close} />
      )}
      {chosen?.action === 'link' && (
        <LinkDialog
          contractId={contractId}
          person={chosen.person}
          link={linkOf(chosen.person)}
          lastDay={data?.last_day}
          onClose={close}
        />
      )}
    </Page>
  );
}

export function PeoplePage(): ReactNode {
  return <ContractGate right="internal">{(contract) => <People contract={contract} />}</ContractGate>;
}
