import type { ReactNode } from 'react';
import { labelOf } from '#domain/contracts/party.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import classes from './people.module.css';
import { AgentRow, Card } from './person-row.tsx';

/** Everyone on a contract, only to call or write to. */
export function ContactList({ contract }: { contract: ContractRecord }): ReactNode {
  return (
    <ul className={classes.contacts} aria-label="People">
      <li>
        <AgentRow contract={contract} />
      </li>
      {contract.people.map((person) => (
        <li key={person.person_id}>
          <Card contract={contract} personId={person.person_id} title={labelOf(person)} contact={person} />
        </li>
      ))}
    </ul>
  );
}
