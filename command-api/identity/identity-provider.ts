import type { FastifyInstance } from 'fastify';
import { PublicError } from '#workers/errors.ts';
import type { ContentSources } from '../http/security-headers.ts';

/** A user directory that speaks Cognito's protocol: the built-in one, or a Cognito user pool. */
export interface IdentityProvider {
  /** What the browser needs to reach it. */
  client: { endpoint: string; userPoolId: string; clientId: string; isPool?: true };
  /** What its tokens may have as `iss`. */
  issuers: string[];
  /** The other hosts that the browser must be allowed to call. */
  contentSources?: ContentSources[];
  registerRoutes(app: FastifyInstance): void;
  /** The key as PEM, or null if the provider has no key with that id. Throws `IdentityUnavailable`. */
  publicKey(keyId: string): Promise<string | null>;
  /** Whether the session that a token names in `origin_jti` is still active. */
  isSessionLive(sessionId: string | undefined): Promise<boolean>;
  /** Those of the addresses that have a second factor. Absent for a pool, whose tokens do not say. */
  withSecondFactor?(emails: string[]): Promise<Set<string>>;
}

/** The provider's keys cannot be fetched, so tokens cannot be checked. */
export class IdentityUnavailable extends PublicError {
  constructor(cause: unknown) {
    super(503, 'The sign-in service cannot be reached. Please try again shortly.', cause);
  }
}
