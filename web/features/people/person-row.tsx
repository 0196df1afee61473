import type { ReactNode } from 'react';
import type { LinkState } from '#command-api/people/links/schemas.ts';
import { type Contact, labelOf } from '#domain/contracts/party.ts';
import type { PersonRecord } from '#domain/contracts/person-record.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { THE_AGENT } from '#domain/messages/input.ts';
import { canHaveLink } from '#domain/people/links/client-link.ts';
import { ContactLinks } from '#web/shared/contract/contact-links.tsx';
import { useWriteMessage } from '#web/shared/contract/write-message.ts';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { LinkBadge } from './links/link-badge.tsx';
import classes from './people.module.css';
import { PersonSwitch } from './person-switch.tsx';
import { nameOf } from './wording.ts';

export type PersonAction = 'link' | 'edit' | 'remove';

interface CardProps {
  contract: ContractRecord;
  personId: string;
  title: string;
  contact: Contact;
  badge?: ReactNode;
  children?: ReactNode;
}

export function Card({ contract, personId, title, contact, badge, children }: CardProps): ReactNode {
  const write = useWriteMessage();
  const name = contact.name ?? contact.email ?? title;
  const open = (): void => write?.({ contract_id: contract.contract_id, person_ids: [personId] });
  return (
    <div className={classes.person}>
      <p className={classes.role}>{title}</p>
      <div className={classes.name}>
        {contact.name ? <h3>{contact.name}</h3> : <p className={classes.quiet}>No name yet</p>}
        {badge}
      </div>
      <div className={classes.contact}>
        <ContactLinks
          {...contact}
          write={write && contract.rights.includes('edit') ? { name, open } : undefined}
        />
      </div>
      {children}
    </div>
  );
}

export function AgentRow({ contract }: { contract: ContractRecord }): ReactNode {
  const { agent_name: name, agent_email: email, agent_phone: phone } = contract;
  return <Card contract={contract} personId={THE_AGENT} title="Agent" contact={{ name, email, phone }} />;
}

interface PersonRowProps {
  contract: ContractRecord;
  person: PersonRecord;
  link: LinkState | undefined;
  /** Gives the focus to Edit, as when the person's form has just closed. */
  isFocused: boolean;
  onChoose(action: PersonAction): void;
}

export function PersonRow({ contract, person, link, isFocused, onChoose }: PersonRowProps): ReactNode {
  const name = nameOf(person);
  const mayEdit = contract.rights.includes('edit');
  const hasAccess = canHaveLink(person);
  const switched = { contractId: contract.contract_id, person, disabled: !mayEdit };
  return (
    <Card
      contract={contract}
      personId={person.person_id}
      title={labelOf(person)}
      contact={person}
      badge={mayEdit && link && <LinkBadge link={link} />}
    >
      <div className={classes.switches}>
        {!hasAccess && <p className={classes.quiet}>Only a card. Access comes from the agent's team.</p>}
        {hasAccess && !person.email && (
          <p className={classes.quiet}>No e-mail address, so no login or reminders.</p>
        )}
        {hasAccess && person.email && <PersonSwitch {...switched} field="reminders" />}
        {person.role === 'other_agent' && person.email && (
          <PersonSwitch {...switched} field="updates_steps" />
        )}
      </div>
      {mayEdit && (
        <div className={classes.actions}>
          {hasAccess && (
            <QuietButton aria-label={`Link for ${name}`} onClick={() => onChoose('link')}>
              Link
            </QuietButton>
          )}
          <QuietButton aria-label={`Edit ${name}`} autoFocus={isFocused} onClick={() => onChoose('edit')}>
            Edit
          </QuietButton>
          <QuietButton aria-label={`Remove ${name}`} onClick={() => onChoose('remove')}>
            Remove
          </QuietButton>
        </div>
      )}
    </Card>
  );
}
