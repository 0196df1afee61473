/** Whose rights decide what a feed or a webhook shows. */
export interface Reader {
  email: string;
  /** Set for a brokerage's key or webhook, which reaches only what its maker supervises there. */
  brokerageId: string | null;
}
