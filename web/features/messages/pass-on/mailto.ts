import type { Copied } from '#command-api/messages/written/schemas.ts';
import { mailLink } from '#web/shared/contract/mail-link.ts';

/** Windows and Outlook cut or ignore a longer address, which would silently lose the end of the message. */
const MAX_LENGTH = 1900;

const encoded = (text: string): string => encodeURIComponent(text.replace(/\r?\n/g, '\r\n'));

/** A `mailto:` address for a copy. It leaves out a text that does not fit whole. */
export function mailtoOf({ to, subject, text }: Copied): { url: string; hasText: boolean } {
  const head = `${mailLink(to ?? '')}?subject=${encoded(subject)}`;
  const whole = `${head}&body=${encoded(text)}`;
  return whole.length <= MAX_LENGTH ? { url: whole, hasText: true } : { url: head, hasText: false };
}
