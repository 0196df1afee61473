import { IconMail, IconMailForward, IconPhone } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Contact } from '#domain/contracts/party.ts';
import { formatPhone, phoneLink } from '#domain/phone.ts';
import linkButton from '#web/shared/ui/link-button.module.css';
import classes from './contact-links.module.css';
import { mailLink } from './mail-link.ts';

interface ContactLinksProps extends Pick<Contact, 'email' | 'phone'> {
  /** Writes to them from the file. The user's own mail program then comes second. */
  write?: { name: string; open(): void } | undefined;
}

/** A link to write to a person, and one to call them. */
export function ContactLinks({ email, phone, write }: ContactLinksProps): ReactNode {
  return (
    <>
      {write && (
        <span className={classes.write}>
          <button
            type="button"
            className={email ? linkButton.link : `${linkButton.link} no-print`}
            aria-label={`Write to ${write.name}${email && email !== write.name ? `, ${email}` : ''}`}
            title="Write a message"
            onClick={write.open}
          >
            <IconMail size={16} aria-hidden />
            {email ?? 'Write'}
          </button>
          {email && (
            <a
              href={mailLink(email)}
              className="no-print"
              aria-label={`Own mail program: ${email}`}
              title="Use your own mail program"
            >
              <IconMailForward size={16} aria-hidden />
            </a>
          )}
        </span>
      )}
      {email && !write && (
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
