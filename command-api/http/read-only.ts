import type { FastifyRequest } from 'fastify';
import { type Refused, refuseFields } from '#domain/decision.ts';
import { RequestRefused } from '#workers/errors.ts';
import { fieldPathOf } from './accepted-names.ts';
import type { SentField } from './api.ts';

const MAX_NAMED = 20;

export const valueAt = (root: unknown, path: readonly string[]): unknown =>
  path.reduce((value, name) => (value instanceof Object ? Reflect.get(value, name) : undefined), root);

/** An omitted field counts as unchanged, at any depth. A blank equals null, since forms send blanks. */
function isUnchanged({ path, value }: SentField, stored: unknown, ignored: readonly string[]): boolean {
  if (ignored.includes(fieldPathOf(path))) return true;
  if (!(value instanceof Object && stored instanceof Object)) return (value ?? '') === (stored ?? '');
  if (Array.isArray(stored) && !(Array.isArray(value) && value.length === stored.length)) return false;
  return Object.entries(value).every(([name, part]) =>
    isUnchanged({ path: [...path, name], value: part }, Reflect.get(stored, name), ignored),
  );
}

/** Refuses each of `fields` whose value matches none of `records`, since the write would not store it. */
export function refuseChanged(
  request: FastifyRequest,
  fields: readonly SentField[],
  records: readonly unknown[],
): Refused | undefined {
  const { ignored = [] } = request.routeOptions.config;
  function isChanged(field: SentField): boolean {
    const stored = records
      .map((record) => valueAt(record, field.path))
      .filter((value) => value !== undefined);
    return !(stored.length > 0 ? stored : [null]).some((value) => isUnchanged(field, value, ignored));
  }
  const changed = fields
    .filter(isChanged)
    .slice(0, MAX_NAMED)
    .map(({ path }) => path.join('.'));
  if (changed.length === 0) return undefined;
  const route = `${request.method} ${request.routeOptions.url}`;
  return refuseFields(
    Object.fromEntries(changed.map((name) => [name, `${name} cannot be changed by ${route}`])),
  );
}

/** For a route with `sentBack`: throws unless the read-only fields sent match what `load` returns. */
export async function requireUnchanged(request: FastifyRequest, load: () => Promise<unknown>): Promise<void> {
  const { readOnly } = request.sent;
  const refused = readOnly.length > 0 && refuseChanged(request, readOnly, [await load()]);
  if (refused) throw new RequestRefused(refused);
}
