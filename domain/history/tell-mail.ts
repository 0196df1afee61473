import type { Routed } from '../mail-route.ts';

/** Uses the `sent` sentence only if a mail server accepted the mail. */
export function tellMail({ via, email }: Routed & { email: string }, what: string, sent: string): string {
  if (via === 'smtp') return sent;
  if (via === 'files') return `Put ${what} for ${email} in this server's local mailbox. It was not e-mailed.`;
  return `Wrote ${what} for ${email}. Whether it was e-mailed or stayed in the local mailbox was not recorded.`;
}
