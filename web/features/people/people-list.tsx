import { IconUserPlus } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import type { LinkState } from '#command-api/people/links/schemas.ts';
import { MAX_PEOPLE } from '#domain/contracts/party.ts';
import type { PersonRecord } from '#domain/contracts/person-record.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { Panel } from '#web/shared/ui/panel.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { LoadFailure } from '#web/shared/ui/states.tsx';
import { useLinksQuery } from './links/api.ts';
import { LinkDialog } from './links/link-dialog.tsx';
import classes from './people.module.css';
import { PersonForm } from './person-form.tsx';
import { AgentRow, type PersonAction, PersonRow } from './person-row.tsx';
import { RemoveDialog } from './remove-dialog.tsx';

const isSame =
  (one: PersonRecord) =>
  (other: { person_id: string }): boolean =>
    one.person_id === other.person_id;

/** Everyone on a contract, for its team: each is added, edited and invited here. */
export function PeopleList({ contract }: { contract: ContractRecord }): ReactNode {
  const { contract_id: contractId, people } = contract;
  const mayEdit = contract.rights.includes('edit');
  const { data, error, refetch } = useLinksQuery(contractId, {
    skip: !mayEdit,
    refetchOnMountOrArgChange: true,
  });
  const [chosen, setChosen] = useState<{ action: PersonAction; person: PersonRecord }>();
  const [editing, setEditing] = useState<PersonRecord[]>([]);
  const foot = useRef<HTMLDivElement>(null);
  const [added, setAdded] = useState(0);
  // The form stays if the contract is deleted or filled meanwhile, so that what was typed in it does too.
  const canAdd = mayEdit && people.length < MAX_PEOPLE;
  const [hasForm, setHasForm] = useState(canAdd);
  if (canAdd && !hasForm) setHasForm(true);

  const close = (): void => setChosen(undefined);
  const linkOf = (person: PersonRecord): LinkState | undefined => data?.links.find(isSame(person));
  const removedMeanwhile = editing.filter((person) => !people.some(isSame(person)));

  function choose(action: PersonAction, person: PersonRecord): void {
    setChosen({ action, person });
    if (action === 'edit') setEditing([...editing, person]);
  }

  return (
    <>
      {error && <LoadFailure message={failureOf(error).message} retry={refetch} />}
      <Panel
        title="People and Links"
        aside={
          <>
            {people.length > MAX_PEOPLE - 10 && `${people.length} of at most ${MAX_PEOPLE} `}
            {canAdd && (
              <QuietButton
                icon={IconUserPlus}
                className={classes.add}
                onClick={() => foot.current?.querySelector('input')?.focus()}
              >
                Add a person
              </QuietButton>
            )}
          </>
        }
        flush
      >
        <ul className={classes.people} aria-label="People">
          <li>
            <AgentRow contract={contract} />
          </li>
          {[...people, ...removedMeanwhile].map((person) => (
            <li key={person.person_id}>
              {editing.some(isSame(person)) ? (
                <PersonForm
                  contract={contract}
                  person={editing.find(isSame(person))}
                  isFocused
                  onDone={() => setEditing((all) => all.filter((each) => !isSame(person)(each)))}
                />
              ) : (
                <PersonRow
                  contract={contract}
                  person={person}
                  link={linkOf(person)}
                  isFocused={chosen?.action === 'edit' && isSame(person)(chosen.person)}
                  onChoose={(action) => choose(action, person)}
                />
              )}
            </li>
          ))}
        </ul>
        {hasForm && (
          <div ref={foot} className={classes.foot}>
            <PersonForm
              key={added}
              contract={contract}
              isFocused={added > 0}
              onDone={() => setAdded(added + 1)}
            />
          </div>
        )}
      </Panel>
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
    </>
  );
}
