import { digest } from './chain.ts';

// A command without an idempotency key has a UUID. One with a key has `<key>.<request>`, two hashes: the log
// itself then remembers which keys were used and for what, atomically with their events and in either store.

export function keyedCommandId(email: string, key: string, request: unknown): string {
  return `${digest([email, key]).slice(0, 32)}.${digest([key, request]).slice(0, 16)}`;
}

/** The part that stands for the user and their key, if the command had one. */
export function keyOf(commandId: string): string | undefined {
  const dot = commandId.indexOf('.');
  return dot < 0 ? undefined : commandId.slice(0, dot);
}
