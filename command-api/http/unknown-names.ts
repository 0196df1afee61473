import type { FastifyRequest } from 'fastify';
import { type Refused, refuseFields } from '#domain/decision.ts';
import { RequestRefused } from '#workers/errors.ts';
import { acceptedBody, alternativesOf, type JsonSchema, toJsonSchema } from './accepted-names.ts';
import type { Api, SentField } from './api.ts';

const MAX_NAMED = 20;
const MAX_NAME_LENGTH = 100;

interface Extra extends SentField {
  isReadOnly: boolean;
  /** The field names that are valid at this path. */
  known: string[];
}

/** Every field of `value` that the route will not read. A value of the wrong type is left for validation to refuse. */
function* extrasIn(value: unknown, schemas: JsonSchema[], path: string[] = []): Generator<Extra> {
  if (typeof value !== 'object' || value === null || Buffer.isBuffer(value)) return;
  const fitting = schemas.filter(({ type }) =>
    [type].flat().includes(Array.isArray(value) ? 'array' : 'object'),
  );
  if (fitting.length === 0) return;
  const known = fitting.flatMap(({ properties = {} }) => Object.keys(properties));
  for (const [name, child] of Object.entries(value)) {
    const allowed = fitting
      .map(({ items, properties = {}, additionalProperties = true }) =>
        Object.hasOwn(properties, name) ? properties[name] : (items ?? additionalProperties),
      )
      .filter(Boolean);
    const own = allowed.flatMap(alternativesOf);
    const isReadOnly = own.some(({ readOnly }) => readOnly);
    if (allowed.length === 0 || isReadOnly) yield { path: [...path, name], value: child, isReadOnly, known };
    else yield* extrasIn(child, own, [...path, name]);
  }
}

const lettersOf = (name: string): string => name.toLowerCase().replace(/[\W_]/g, '');

function refuseUnknown(unknown: Extra[], what: string): Refused {
  return refuseFields(
    Object.fromEntries(
      unknown.map(({ path, known }) => {
        const name = path.join('.').slice(0, MAX_NAME_LENGTH);
        const meant = known.find((each) => lettersOf(each) === lettersOf(path.at(-1) ?? ''));
        return [name, `There is no ${what} named ${name}${meant ? `. Did you mean ${meant}?` : ''}`];
      }),
    ),
  );
}

/** Throws on an unknown field. Returns the read-only fields. */
function check(value: unknown, schema: JsonSchema, what: string): SentField[] {
  const [unknown, readOnly]: [Extra[], Extra[]] = [[], []];
  for (const extra of extrasIn(value, alternativesOf(schema))) {
    (extra.isReadOnly ? readOnly : unknown).push(extra);
    if (unknown.length === MAX_NAMED) break;
  }
  if (unknown.length > 0) throw new RequestRefused(refuseUnknown(unknown, what));
  return readOnly;
}

const isWrite = ({ method }: FastifyRequest): boolean => method !== 'GET' && method !== 'HEAD';

/** Makes every write refuse unknown fields, in its query string or at any depth of its body. */
export function refuseUnknownNames(api: Api): void {
  const accepted = new Map<string, { query: JsonSchema; body: JsonSchema }>();
  api.decorateRequest('sent');
  api.addHook('preValidation', async (request) => {
    const { url, schema, config } = request.routeOptions;
    if (!isWrite(request) || config.takesAnything) return;
    const route = `${request.method} ${url}`;
    const names = accepted.get(route) ?? {
      query: { ...toJsonSchema(schema?.querystring), additionalProperties: false },
      body: acceptedBody(toJsonSchema(schema?.body), config),
    };
    accepted.set(route, names);
    check(request.query, names.query, 'parameter');
    request.sent = { body: request.body, readOnly: check(request.body, names.body, 'field') };
  });
}
