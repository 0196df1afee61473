/** Where mail goes: to a mail server, or to the local mailbox, which delivers to nobody. */
export type MailRoute = 'smtp' | 'files';

export interface Routed {
  /** Release 0.1.0 did not record it. */
  via?: MailRoute;
}
