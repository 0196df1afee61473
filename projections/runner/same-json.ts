/** Whether two values of JSON are equal. It is many times quicker than writing both out, or than Node's deep comparison. */
export function isSameJson(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return false;
  if (Array.isArray(one)) {
    return (
      Array.isArray(other) &&
      one.length === other.length &&
      one.every((item, index) => isSameJson(item, other[index]))
    );
  }
  // What is not a plain object, such as a date, has more to it than its fields.
  if (Object.getPrototypeOf(one) !== Object.prototype || Object.getPrototypeOf(other) !== Object.prototype)
    return false;
  let fields = 0;
  for (const field in one) {
    if (!(field in other) || !isSameJson(Reflect.get(one, field), Reflect.get(other, field))) return false;
    fields++;
  }
  return fields === Object.keys(other).length;
}
