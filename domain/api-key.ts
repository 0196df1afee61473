import type { DomainEvent } from './aggregate.ts';

export const KEY_SCOPES = ['read', 'write'] as const;
export type KeyScope = (typeof KEY_SCOPES)[number];

/** What a program signs in with. It acts as its maker, with at most their rights of the moment. */
export interface ApiKey {
  id: string;
  name: string;
  scope: KeyScope;
  /** Set on a brokerage's key, which has only a broker's rights there. */
  brokerageId: string | null;
}

/** Someone revoked it, its maker shut others out of the account or ceased to be a broker, or a backup was restored. */
export const KEY_ENDINGS = ['revoked', 'account-secured', 'broker-left', 'restore'] as const;
export type KeyEnding = (typeof KEY_ENDINGS)[number];

/** In the stream of the account or the brokerage that owns the key. They never hold the key or its hash. */
export type ApiKeyEvent =
  /** The actor made a key. */
  | DomainEvent<'ApiKeyMade', { keyId: string; name: string; scope: KeyScope }>
  /** A key stopped working, for good. */
  | DomainEvent<'ApiKeyRevoked', { keyId: string; name: string; cause: KeyEnding }>;
