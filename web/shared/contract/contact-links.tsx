import { IconMail, IconPhone } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Contact } from '#domain/contracts/party.ts';
import { formatPhone, phoneLink } from '#domain/phone.ts';
import { mailLink } from './mail-link.ts';

/** A link to write to a person, and one to call them. */
export function ContactLinks({ email, phone }: Pick<Contact, 'email' | 'phone'>): ReactNode {
  return (
    <>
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
    </>
  );
}
