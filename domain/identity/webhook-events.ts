import type { DomainEvent } from '../aggregate.ts';

/** They hold only the host, since the rest of an address can hold a token. */
export type WebhookEvent =
  /** The user had changes sent to another program: those that they may read, or their brokerage's. */
  | DomainEvent<'WebhookAdded', { webhookId: string; host: string; brokerageId: string | null }>
  /** The user removed a webhook: their own, or their brokerage's. */
  | DomainEvent<'WebhookRemoved', { webhookId: string; host: string }>;
