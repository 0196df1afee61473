import { AccessDeniedError, DeadlineExceededError, NotLeaderError } from '@eventstore/db-client';
import { status } from '@grpc/grpc-js';
import type { ConnectionOptions } from './connection-string.ts';

/** What gRPC says, and what that means to an operator. */
const REASONS: [RegExp, string][] = [
  [/ECONNREFUSED/, 'nothing is listening there'],
  [/Name resolution failed/, 'that name is not known'],
  [/wrong version number|packet length too long/i, 'it does not use TLS, so the URL needs tls=false'],
  [/altnames/, 'its certificate is for another name'],
  [/certificate has expired/, 'its certificate has expired'],
  [/certificate/, "its certificate is not trusted, so the URL needs its authority's file as tlsCAFile"],
  [/Not Ready|No leader/i, 'it is still starting, or has no leader'],
];

/** The text is printed after the server's name. `cause` comes from a `StoreUnavailable`. */
export function explainFailure(cause: unknown, { tls, credentials }: ConnectionOptions): string {
  if (cause instanceof AccessDeniedError) {
    if (!credentials) return 'needs a user name and a password';
    return cause.code === status.UNAUTHENTICATED
      ? 'refused the user name or the password'
      : 'does not let this user read $all and write streams, as a member of $admins may';
  }
  if (cause instanceof DeadlineExceededError) return 'does not answer';
  if (cause instanceof NotLeaderError) return 'has no leader just now';
  const message = cause instanceof Error ? cause.message : String(cause);
  const [, reason] = REASONS.find(([pattern]) => pattern.test(message)) ?? [];
  if (reason) return `cannot be reached: ${reason}`;
  return tls ? `cannot be reached: ${message}` : 'hung up, as it does on tls=false if it uses TLS';
}
