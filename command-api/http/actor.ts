import type { Actor } from '#domain/aggregate.ts';
import type { Caller } from './api.ts';

/** Whom the log names for a request. A person's events have no `key` at all. */
export function actorOf({ email, key }: Caller): Actor {
  return { kind: 'user', email, ...(key && { key: { id: key.id, name: key.name } }) };
}

/** Whose allowance a request uses. Someone's keys share one, so that no program can lock its maker out. */
export const allowanceOf = ({ email, key }: Caller): string => (key ? `keys of ${email}` : email);
