import canonicalize from 'canonicalize';

/** Whether two values would be stored alike. A store may give an object's keys back in another order. */
export function sameJson(one: unknown, other: unknown): boolean {
  return canonicalize(one) === canonicalize(other);
}
