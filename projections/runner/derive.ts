/** What a pure function gave, as plain objects and arrays, and the fields of the state that it read. */
export interface Derived<Value> {
  value: Value;
  /** Absent when it went through all of the fields, or gave the state itself. */
  read: Map<PropertyKey, unknown> | undefined;
}

const isObject = (state: unknown): state is object => typeof state === 'object' && state !== null;

function stillHolds({ read }: Derived<unknown>, state: object): boolean {
  if (!read) return false;
  for (const [field, value] of read) if (Reflect.get(state, field) !== value) return false;
  return true;
}

function holds(value: unknown, part: object): boolean {
  return value === part || (isObject(value) && Object.values(value).some((inner) => holds(inner, part)));
}

/**
 * Gives `earlier` again if every field that it was worked out from is the same in this state. A fold shares what an
 * event leaves alone, so most views need no work for most events. The reads are watched, and so cannot be misdeclared.
 */
export function derive<Value>(
  state: unknown,
  work: (state: unknown) => Value,
  earlier?: Derived<Value>,
): Derived<Value> {
  if (!isObject(state)) return { value: work(state), read: undefined };
  if (earlier && stillHolds(earlier, state)) return earlier;

  const read = new Map<PropertyKey, unknown>();
  let readAll = false;
  const asWhole =
    <Rest extends unknown[], Result>(trap: (target: object, ...rest: Rest) => Result) =>
    (target: object, ...rest: Rest): Result => {
      readAll = true;
      return trap(target, ...rest);
    };
  const watched = new Proxy(state, {
    get(target, field): unknown {
      const value: unknown = Reflect.get(target, field);
      read.set(field, value);
      return value;
    },
    has: asWhole(Reflect.has),
    ownKeys: asWhole(Reflect.ownKeys),
    getOwnPropertyDescriptor: asWhole(Reflect.getOwnPropertyDescriptor),
  });
  const value = work(watched);
  return { value, read: readAll || holds(value, watched) ? undefined : read };
}
