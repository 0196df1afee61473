import { IconMail, IconPhone } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { PARTY_CARDS } from '#domain/contract/party.ts';
import type { ContractRecord } from '#domain/contract/record.ts';
import { formatPhone, phoneLink } from '#domain/phone.ts';
import classes from './party-cards.module.css';

// An address may hold ? or &, which would otherwise add headers to the message.
const mailLink = (email: string): string => `mailto:${encodeURIComponent(email).replace('%40', '@')}`;

export function PartyCards({ contract }: { contract: ContractRecord }): ReactNode {
  const cards = PARTY_CARDS.filter((card) => contract[card.name]);
  if (cards.length === 0) return null;
  return (
    <ul className={classes.cards} aria-label="People">
      {cards.map((card) => {
        const [email, phone] = [contract[card.email], contract[card.phone]];
        return (
          <li key={card.role} className={classes.card}>
            <h2>{card.label}</h2>
            <p>{contract[card.name]}</p>
            {email && (
              <a href={mailLink(email)}>
                <IconMail size={16} aria-hidden />
                {email}
              </a>
            )}
            {phone && (
              <a href={phoneLink(phone)}>
                <IconPhone size={16} aria-hidden />
                {formatPhone(phone)}
              </a>
            )}
          </li>
        );
      })}
    </ul>
  );
}
