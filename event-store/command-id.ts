import { hashJson } from './chain.ts';

// A command's id is a UUID, or, if it has an idempotency key, two hashes: `<key>.<request>`. The log then
// records which keys were used and for what, atomically with their events and in either store.

export function keyedCommandId(email: string, key: string, request: unknown): string {
  return `${hashJson([email, key]).slice(0, 32)}.${hashJson([key, request]).slice(0, 16)}`;
}

/** The hash of the user and their idempotency key, or undefined if the command had no key. */
export function keyOf(commandId: string): string | undefined {
  const dot = commandId.indexOf('.');
  return dot < 0 ? undefined : commandId.slice(0, dot);
}
