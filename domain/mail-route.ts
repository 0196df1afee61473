/** To a mail server, or to the local mailbox, from which a mail reaches nobody. */
export type MailRoute = 'smtp' | 'files';

export interface Routed {
  /** Release 0.1.0 did not record it. */
  via?: MailRoute;
}
