// Finds what would break a program that was written against an earlier description. A schema that is `taken` must
// still accept all that it did, and one that is `given` must give nothing that its readers could not have expected.

const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];

const follow = (ref, root) =>
  ref
    .split('/')
    .slice(1)
    .reduce((node, key) => node[key], root);

const merge = (one, other) => ({
  ...one,
  ...other,
  properties: { ...one.properties, ...other.properties },
  required: [...(one.required ?? []), ...(other.required ?? [])],
});

/** The alternatives that a schema allows, each with one type, or with none where anything goes. */
function alternativesOf(schema, root) {
  const { $ref, anyOf, oneOf, allOf, ...own } = schema instanceof Object ? schema : {};
  // A field that was named only to be refused.
  if (own.not && Object.keys(own.not).length === 0) return [];
  const union = $ref ? [follow($ref, root)] : (anyOf ?? oneOf);
  if (union) return union.flatMap((each) => alternativesOf(each, root)).map((each) => merge(own, each));
  if (allOf) return [allOf.flatMap((each) => alternativesOf(each, root)).reduce(merge, own)];
  return [own.type].flat().map((type) => ({ ...own, type, enum: 'const' in own ? [own.const] : own.enum }));
}

const holds = (wide, narrow) =>
  !wide.type || wide.type === narrow.type || (wide.type === 'number' && narrow.type === 'integer');

function* narrowings(old, now) {
  for (const key of LOWER_BOUNDS) if (now[key] > (old[key] ?? -Infinity)) yield `${key} rose to ${now[key]}`;
  for (const key of UPPER_BOUNDS) if (now[key] < (old[key] ?? Infinity)) yield `${key} fell to ${now[key]}`;
  // Beside a format, the pattern is only zod's spelling of it, which changes between its versions.
  for (const key of ['format', 'multipleOf', ...(now.format ? [] : ['pattern'])])
    if (key in now && now[key] !== old[key]) yield `has a new ${key}`;
  if (now.enum && !old.enum) yield 'takes only listed values';
  if (now.additionalProperties === false && old.additionalProperties !== false)
    yield 'refuses unknown fields';
  if ('default' in old && JSON.stringify(now.default) !== JSON.stringify(old.default))
    yield 'has another default';
}

function* breaksInAlternative(old, now, at, how) {
  const isTaken = how.direction === 'taken';
  if (isTaken) for (const narrowing of narrowings(old, now)) yield `${at} ${narrowing}`;
  else if (old.format && old.format !== now.format) yield `${at} is no longer a ${old.format}`;
  for (const value of old.enum ?? []) if (now.enum?.includes(value) === false) yield `${at} lost ${value}`;

  for (const [name, schema] of Object.entries(old.properties ?? {})) {
    if (now.properties?.[name]) yield* breaksIn(schema, now.properties[name], `${at}.${name}`, how);
    else yield `${at}.${name} is gone`;
  }
  const [fewer, more] = isTaken ? [old, now] : [now, old];
  for (const name of (more.required ?? []).filter((each) => !fewer.required?.includes(each)))
    if (now.properties?.[name]) yield `${at}.${name} ${isTaken ? 'is now required' : 'may now be absent'}`;
  for (const key of ['items', 'propertyNames', 'additionalProperties'])
    if (old[key] instanceof Object || (key === 'items' && now.items))
      yield* breaksIn(old[key], now[key], `${at}[]`, how);
}

function* breaksIn(oldSchema, newSchema, at, how) {
  const [olds, news] = [alternativesOf(oldSchema, how.oldRoot), alternativesOf(newSchema, how.newRoot)];
  const isTaken = how.direction === 'taken';
  for (const one of isTaken ? olds : news) {
    const tries = (isTaken ? news : olds)
      .filter((other) => holds(other, one))
      .map((other) => [...breaksInAlternative(...(isTaken ? [one, other] : [other, one]), at, how)]);
    yield* tries.toSorted((a, b) => a.length - b.length)[0] ?? [
      `${at} ${isTaken ? 'no longer takes' : 'may now give'} ${one.type ?? 'any type'}`,
    ];
  }
  if (isTaken) return;
  for (const old of olds.filter(({ type }) => type !== 'null'))
    if (!news.some((now) => holds(old, now) || holds(now, old))) yield `${at} no longer gives ${old.type}`;
}

/** For what a program gives us, described by a JSON Schema: commands with their flags, or settings. */
export function breaksInInput(name, oldRoot, newRoot) {
  return [...breaksIn(oldRoot, newRoot, name, { direction: 'taken', oldRoot, newRoot })];
}

function asObject({ parameters = [] }) {
  const nameOf = ({ in: part, name }) => `${part}.${part === 'header' ? name.toLowerCase() : name}`;
  return {
    type: 'object',
    properties: Object.fromEntries(parameters.map((each) => [nameOf(each), each.schema])),
    required: parameters.filter(({ required }) => required).map(nameOf),
  };
}

function* breaksInContent(old, now, at, how) {
  for (const [mediaType, { schema }] of Object.entries(old?.content ?? {})) {
    if (now?.content?.[mediaType]) yield* breaksIn(schema, now.content[mediaType].schema, at, how);
    else yield `${at} as ${mediaType} is gone`;
  }
}

function* breaksInRoute(old, now, route, roots) {
  const taken = { ...roots, direction: 'taken' };
  if (!old.security?.length && now.security?.length) yield `${route} now needs a login`;
  yield* breaksIn(asObject(old), asObject(now), `${route} parameters`, taken);
  if (now.requestBody?.required && !old.requestBody?.required) yield `${route} now needs a body`;
  yield* breaksInContent(old.requestBody, now.requestBody, `${route} body`, taken);
  for (const [status, reply] of Object.entries(old.responses)) {
    const at = `${route} ${status}`;
    if (now.responses[status])
      yield* breaksInContent(reply, now.responses[status], at, { ...roots, direction: 'given' });
    else yield `${at} is gone`;
  }
}

/** Between two OpenAPI 3.1 documents, as a line for each. */
export function breaksInApi(oldRoot, newRoot) {
  return Object.entries(oldRoot.paths).flatMap(([path, operations]) =>
    Object.entries(operations).flatMap(([method, old]) => {
      const route = `${method.toUpperCase()} ${path}`;
      const now = newRoot.paths[path]?.[method];
      return now ? [...breaksInRoute(old, now, route, { oldRoot, newRoot })] : [`${route} is gone`];
    }),
  );
}
