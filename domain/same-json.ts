/**
 * Deep equality as JSON: ignores key order, which a store may change, and undefined values, which it drops.
 * Much faster than serializing both.
 */
export function sameJson(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return false;
  if (Array.isArray(one) || Array.isArray(other)) {
    return (
      Array.isArray(one) &&
      Array.isArray(other) &&
      one.length === other.length &&
      one.every((item, index) => sameJson(item, other[index]))
    );
  }
  if (one instanceof Date || other instanceof Date) return JSON.stringify(one) === JSON.stringify(other);
  let unmatched = 0;
  for (const field in one) {
    const value: unknown = Reflect.get(one, field);
    if (value === undefined) continue;
    if (!sameJson(value, Reflect.get(other, field))) return false;
    unmatched--;
  }
  for (const field in other) if (Reflect.get(other, field) !== undefined) unmatched++;
  return unmatched === 0;
}
