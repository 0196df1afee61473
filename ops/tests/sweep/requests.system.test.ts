// Every route of the OpenAPI document, asked rightly and wrongly.
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { errorReply } from '#command-api/http/schemas.ts';
import { useExamples } from './testing/examples.ts';
import { useOffice } from './testing/office.ts';
import { batchesOf, forbiddenValues, oddValues, validChanges, withField } from './testing/values.ts';

const office = useOffice();
const { routes, example } = useExamples(office);

const DOCUMENTED_ERRORS = [400, 401, 402, 403, 404, 409, 413, 429];
const NOT_AN_OBJECT = ['', '{', '[]', 'null', '"text"', '{"__proto__":{"x":1}}', '['.repeat(100_000)];

/** What is wrong with any reply, whatever was asked. */
function faultOf({ status, json }) {
  if (status < 300) return undefined;
  if (!DOCUMENTED_ERRORS.includes(status)) return 'is no documented status';
  if (!errorReply.strict().safeParse(json).success || !json.error) return 'lacks the documented shape';
}

const isNamedIn = ({ json }, { label }) =>
  Object.keys(json?.fields ?? {}).some((name) => `${name}.`.startsWith(`${label}.`));

/** Inside a union or a map, the error names what holds the field. */
const isRefusalOf = (reply, field) =>
  reply.status === 400 &&
  (isNamedIn(reply, field) ||
    Object.keys(reply.json.fields ?? {}).some((name) => field.label.startsWith(`${name}.`)));

const shown = (value) => JSON.stringify(value)?.slice(0, 60);

test('every route of the document has an example', () => {
  expect(routes.toSorted()).toEqual(Object.keys(office.routes).toSorted());
});

let readDeal;
beforeAll(async () => {
  readDeal = await office.newDeal();
});

describe.each(routes)('%s', (route) => {
  const isRead = route.startsWith('GET');
  let deal;
  let fields;
  let request;

  beforeAll(async () => {
    deal = isRead || !route.includes('/contract') ? readDeal : await office.newDeal();
    ({ fields } = office.routes[route]);
    request = await example(route, deal);
  });

  let faults;
  beforeEach(() => {
    faults = [];
  });

  function note(fault, asked, { status, text }) {
    if (fault) faults.push(`${asked}: ${status} ${text.slice(0, 150)} ${fault}`);
  }

  const told = (changes) => changes.map(([{ label }, value]) => `${label}=${shown(value)}`).join(' ');

  async function sendWith(changes) {
    const changed = changes.reduce((sofar, [field, value]) => withField(sofar, field, value), request);
    const reply = await office.send(route, changed);
    note(faultOf(reply), told(changes), reply);
    // A write that worked may have used up what was prepared for it.
    if (!isRead && reply.status < 300) request = await example(route, deal);
    return reply;
  }

  async function sendBody(type, body) {
    const reply = await office.send(route, { ...request, header: { 'content-type': type }, body });
    note(faultOf(reply), `a body of ${type}`, reply);
    return reply;
  }

  /** One field's refusal may hide another's, so each that is not named is tried again alone. */
  async function expectRefused(changes) {
    const reply = await sendWith(changes);
    const unnamed = changes.filter(([field]) => !isRefusalOf(reply, field));
    if (changes.length === 1) note(unnamed.length > 0 && 'is not its refusal', told(changes), reply);
    else for (const change of unnamed) await expectRefused([change]);
  }

  /** Goes on until each value has been taken, or refused for its own sake. */
  async function tryEach(changes) {
    if (changes.length === 0) return;
    const reply = await sendWith(changes);
    if (reply.status < 300 || changes.length === 1) return;
    const rest = changes.filter(([field]) => !isNamedIn(reply, field));
    const half = rest.length < changes.length ? 0 : rest.length >> 1;
    await tryEach(rest.slice(0, half));
    await tryEach(rest.slice(half));
  }

  test('refuses what the document forbids, names the field and stores nothing', async () => {
    const head = await office.server.product.deps.store.head();
    const checked = fields.filter(({ part }) => part !== 'header');
    await Promise.all(batchesOf(checked, forbiddenValues).map(expectRefused));
    for (const text of office.routes[route].takesJson ? NOT_AN_OBJECT : []) {
      const reply = await sendBody('application/json', Buffer.from(text));
      note(reply.status !== 400 && 'is not its refusal', shown(text), reply);
    }
    expect(faults).toEqual([]);
    expect(await office.server.product.deps.store.head()).toBe(head);
  });

  test('carries out its example, and hands generated requests to its handler', async () => {
    const worked = await sendWith([]);
    expect(worked.status, worked.text).toBeLessThan(300);

    const generated = validChanges(fields);
    let reached = 0;
    for (const changes of generated) reached += (await sendWith(changes)).reached;
    expect(faults).toEqual([]);
    // Not all: the document cannot state a rule that ties two fields.
    expect(reached).toBeGreaterThanOrEqual(generated.length / 2);
  });

  test('answers odd values and bodies without a fault', async () => {
    for (const changes of batchesOf(fields, oddValues)) await tryEach(changes);
    for (const type of isRead ? [] : ['text/plain', 'multipart/form-data', 'application/xml', ';'])
      await sendBody(type, Buffer.from([0xff, 0, 0x7b]));
    expect(faults).toEqual([]);
  });
});

test('all that was accepted can be projected and read, and nothing was logged as an error', async () => {
  const { deps } = office.server.product;
  expect(await deps.views.reach(await deps.store.head(), 20_000)).toBe(true);
  // These would print a PDF for each of the hundreds of contracts.
  const zips = ['GET /account/export', 'GET /brokerage/export', 'GET /brokerage/export/download'];
  for (const route of routes.filter((each) => each.startsWith('GET') && !zips.includes(each)))
    expect((await office.send(route, await example(route, readDeal))).status, route).toBe(200);
  expect(office.server.log.filter((line) => /"level":(50|60|"error"|"fatal")/.test(line))).toEqual([]);
});
