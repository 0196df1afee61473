import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { A_KEY } from '../../../demo/logos.ts';
import { branchesOf } from './openapi.ts';

const SEED = 20270301;

/** Strings that have a form of their own, by the field's name. Any other is free text. */
const FORMS = [
  [/email$|^(agent|assignee|person|subscription_users)$/, ['ann@example.com', "O'Neil+x@Example.com"]],
  [/phone$/, ['602-555-0100', '+1 (602) 555-0100']],
  [/^states?$/, ['AZ', 'arizona']],
  [/^zipcode$/, ['85018', '85018-1234']],
  [/^time_zone$/, ['America/Phoenix']],
  [/^template(_id)?$/, ['weekly-update']],
  [/^(draft_id|fingerprint|changed|until_cursor)$/, []],
  [/^item_ids?$/, ['survey']],
  [/^plan$/, ['default']],
  [/^(id|step|step_id|declined)$/, ['inspection', 'appraisal']],
  [/^(due_)?time$/, ['17:00']],
  [/^days$/, ['0', '10']],
  [/^(dry_run|past_done|by_hand)$/, ['true', 'false']],
  [/^columns$/, ['0:address']],
  [/^date_orders$/, ['4:day-first']],
  [/^except$/, ['2,3']],
  [/^url$/, ['https://crm.example/hooks']],
  [/^logo$/, [A_KEY]],
  [/^figure$/, ['pending']],
  [
    /^(cursor|token|receipt|captchaToken|person_ids?|document_ids|priceId|paymentMethodId|subscriptionId|last-event-id)$/,
    [],
  ],
  [/^idempotency-key$/i, []],
];

const formOf = (name) => FORMS.find(([pattern]) => pattern.test(name))?.[1];

export const stringIn = ({ schema }) => branchesOf(schema).find(({ type }) => type === 'string');

export function isFreeText(field) {
  const string = stringIn(field);
  return Boolean(string) && !string.enum && !string.format && !formOf(field.name);
}

const day = fc
  .date({ min: new Date('2027-03-02'), max: new Date('2027-06-30'), noInvalidDate: true })
  .map((date) => date.toISOString());

function rightString({ format, minLength = 0, maxLength = 60 }, name) {
  if (format === 'date') return day.map((instant) => instant.slice(0, 10));
  if (format === 'date-time') return day;
  if (format === 'uuid') return fc.uuid({ version: 4 });
  if (formOf(name)?.length) return fc.constantFrom(...formOf(name));
  const text = fc.string({ unit: 'grapheme', maxLength: Math.min(maxLength, 200) / 10 });
  return text.map((rest) => `${'x'.repeat(minLength)}${rest}`);
}

function rightOf(schema, name) {
  const { type, minimum = -1000, maximum = 1000, required = [] } = schema;
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (type === 'string' || !type) return rightString(schema, name);
  if (type === 'boolean') return fc.boolean();
  if (type === 'null') return fc.constant(null);
  if (type === 'array') return fc.array(right(schema.items, name), { maxLength: 2 });
  if (type !== 'object') return fc.integer({ min: minimum, max: Math.min(maximum, 1_000_000) });
  return fc.record(Object.fromEntries(required.map((key) => [key, right(schema.properties[key], key)])));
}

const right = (schema, name) => fc.oneof(...branchesOf(schema).map((branch) => rightOf(branch, name)));

/** A copy of a request with one field set, in every item of a list, and whatever must hold that field. */
export function withField(request, { path, parents }, value) {
  function set(holder, depth) {
    if (depth === path.length) return value;
    const [key, schema] = [path[depth], parents[depth - 1]];
    if (key === 0) return (holder?.length ? holder : [undefined]).map((item) => set(item, depth + 1));
    const object =
      holder && typeof holder === 'object'
        ? holder
        : fc.sample(rightOf(schema), { seed: SEED, numRuns: 1 })[0];
    return { ...object, [key]: set(object[key], depth + 1) };
  }
  return set(request, 0);
}

/** Seeded lists of `[field, value]`, each valid by the document. An example's ids stay, so that they name something. */
export function validChanges(fields) {
  const open = fields.filter(
    ({ name, path, schema }) =>
      path.length === 2 &&
      !schema.not &&
      formOf(name)?.length !== 0 &&
      !/^(version|.*_ids?|rows)$/.test(name),
  );
  const nested = fields.filter((field) => field.path.length > 2 && (field.schema.enum || isFreeText(field)));
  const changes = [...open, ...nested].map((field) =>
    right(field.schema, field.name)
      .filter((value) => value !== null || field.part === 'body')
      .map((value) => [field, value]),
  );
  if (changes.length === 0) return [];
  const some = fc.array(fc.oneof(...changes), { minLength: 1, maxLength: Math.ceil(changes.length / 3) });
  return fc.sample(some, { seed: SEED, numRuns: Math.min(changes.length + 1, 8) });
}

const OF_EACH_TYPE = { string: 'text', number: 7, boolean: true, array: [[]], object: { a: {} }, null: null };

function outOfBounds({ type, format, minLength, maxLength, minimum, maximum, maxItems, ...schema }) {
  return Object.entries({
    'not listed': schema.enum && 'constructor',
    'too short': minLength > 1 && 'x'.repeat(minLength - 1),
    'too long': maxLength && 'x'.repeat(maxLength + 1),
    'too small': minimum !== undefined && minimum - 1,
    'too large': maximum !== undefined && maximum + 1,
    'a fraction': type === 'integer' && 1.5,
    'not a number': ['integer', 'number'].includes(type) && 'NaN',
    'too many': maxItems && Array(maxItems + 1).fill(null),
    malformed: format && '2027-13-45',
    'before 1990': format === 'date' && '1989-12-31',
    'after 2100': format === 'date' && '2101-01-01',
    'no such day': format === 'date' && '2027-02-29',
  }).filter(([, value]) => value !== undefined && value !== false);
}

/** `[way, value]` for each way in which the document forbids a field to be. */
export function forbiddenValues({ schema, part, required }) {
  const branches = branchesOf(schema);
  if (branches.some((branch) => !branch.type && !branch.not)) return [];
  const allowed = branches.map(({ type }) => (type === 'integer' ? 'number' : type));
  const mistyped = {
    body: Object.entries(OF_EACH_TYPE).filter(([type]) => !allowed.includes(type)),
    query: [['repeated', ['1', '2']]],
  };
  return [
    ...(required && part !== 'path' ? [['missing', undefined]] : []),
    ...(mistyped[part] ?? []),
    ...branches.flatMap(outOfBounds),
  ];
}

/** Too long for a Postgres index, even compressed. */
const NOISE = createHash('shake256', { outputLength: 2000 }).update('noise').digest('hex');
const cursorOf = (key) => Buffer.from(JSON.stringify(key)).toString('base64url');
const UNKNOWN_ID = '00000000-0000-4000-8000-000000000000';

export const ODD_TEXTS = ['', 'a\0b', '\ud83d', '__proto__', "%_\\'); --", NOISE];

const ODD_CURSORS = [
  ...[1e99, -1, 'a\0', [1e99], [2 ** 31]],
  ...['0000-00-00', '0000-01-01', '2027-02-30', '2027-03-01', 'a\0', 2 ** 31].flatMap((first) => [
    [first, UNKNOWN_ID],
    [first, 'a\0'],
    [first, UNKNOWN_ID, 2 ** 31],
    [first, 2 ** 31, UNKNOWN_ID],
  ]),
].map(cursorOf);

function oddOf({ type, format, minimum, maximum, ...schema }, name) {
  if (schema.enum) return [];
  if (name === 'cursor') return ODD_CURSORS;
  if (format === 'uuid') return [UNKNOWN_ID, 'a\0b'];
  if (format === 'date') return ['1990-01-01', '2100-12-31'];
  if (format === 'date-time')
    return ['0000-01-01T00:00:00Z', '0001-01-01T00:00:00Z', '9999-12-31T23:59:59-23:59'];
  if (type === 'string' || !type) return ODD_TEXTS;
  if (type === 'array') return [[]];
  if (type === 'object') return [{}, { 'a\0b': null }, { constructor: 'x' }, { toString: {} }];
  return type === 'integer' || type === 'number' ? [minimum, maximum] : [];
}

/** `[way, value]` for what the document allows, or nearly, and that a handler may not expect. */
export function oddValues({ schema, name, part }) {
  const values = part === 'header' ? ['é"%00'] : branchesOf(schema).flatMap((branch) => oddOf(branch, name));
  return values.map((value) => [JSON.stringify(value), value]);
}

/**
 * Every `[field, value]` that `valuesOf` gives, in batches that can share a request: fields at one depth, wrong in one way.
 * One request each would take minutes.
 */
export function batchesOf(fields, valuesOf) {
  const batches = new Map();
  for (const field of fields) {
    for (const [way, value] of valuesOf(field)) {
      const key = `${way} at ${field.path.length}`;
      batches.set(key, [...(batches.get(key) ?? []), [field, value]]);
    }
  }
  return [...batches.values()];
}
