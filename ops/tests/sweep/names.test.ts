// No write of the OpenAPI document drops a name that it does not know, or a change that it will not make.
import { beforeAll, describe, expect, test } from 'vitest';
import { useExamples } from './testing/examples.ts';
import { useOffice } from './testing/office.ts';
import { branchesOf } from './testing/openapi.ts';
import { withField } from './testing/values.ts';

const office = useOffice();
const { routes, example } = useExamples(office);

/** Stripe defines the first one's body. The specification leaves the others' open, and they store none of it. */
const TAKE_ANYTHING = ['POST /stripe/webhook', 'POST /subscription', 'PATCH /subscription'];

/** Empty is a value of its own here: a list with nothing in it, or a document that belongs to no step or amendment. */
const MAY_BE_EMPTY = ['columns', 'date_orders', 'except', 'step_id', 'amendment_id', 'item_id'];

const CLAIMS = ['email', 'role', 'createdBy', 'updatedBy'];

const writes = routes.filter((route) => !route.startsWith('GET') && !TAKE_ANYTHING.includes(route));

/** Each object with named fields in a route's body, as the field that it would hold under `name`. */
function objectsOf({ body, fields }) {
  const nested = fields.filter(({ part }) => part === 'body');
  return [{ path: ['body'], parents: [], schema: body ?? {} }, ...nested].flatMap(
    ({ path, parents, schema }) =>
      branchesOf(schema)
        .filter(({ properties }) => properties)
        .map((object) => ({
          object,
          at: (name) => ({ path: [...path, name], parents: [...parents, object] }),
        })),
  );
}

const labelOf = ({ path }) => path.slice(1).join('.');

let sharedDeal;
beforeAll(async () => {
  sharedDeal = await office.newDeal();
});

describe.each(writes)('%s', (route) => {
  // The first test stores nothing, so the request is still good for the second.
  let request;
  beforeAll(async () => {
    request = await example(route, route.includes('/contract') ? await office.newDeal() : sharedDeal);
  });

  test('refuses an unknown name anywhere, and a changed read-only field, and stores nothing', async () => {
    const { deps } = office.server.product;
    const head = await deps.store.head();
    const described = office.routes[route];

    async function expectRefused(changed, label) {
      const { status, json } = await office.send(route, changed);
      expect({ status, ...json }, label).toMatchObject({
        status: 400,
        error: expect.stringContaining(label),
        fields: { [label]: expect.any(String) },
      });
    }

    await expectRefused({ ...request, query: { ...request.query, misspelt: 'true' } }, 'misspelt');
    if (!request.body) await expectRefused({ ...request, body: { misspelt: 1 } }, 'misspelt');
    for (const { object, at } of objectsOf(described)) {
      expect(object.additionalProperties, labelOf(at('*'))).toBe(false);
      await expectRefused(withField(request, at('misspelt'), 1), labelOf(at('misspelt')));
      for (const [name] of Object.entries(object.properties).filter(([, { readOnly }]) => readOnly)) {
        // Where the example has no such object, a made-up one would be refused for its own sake.
        if (
          at(name)
            .path.slice(0, -1)
            .reduce((node, key) => node?.[key], request)
        )
          await expectRefused(withField(request, at(name), 'changed'), labelOf(at(name)));
      }
    }
    for (const { label } of described.fields.filter(({ part }) => part === 'query'))
      if (!MAY_BE_EMPTY.includes(label)) {
        const { status, json } = await office.send(route, {
          ...request,
          query: { ...request.query, [label]: '' },
        });
        expect([status, Object.keys(json?.fields ?? {})], `${label}=`).toEqual([400, [label]]);
      }
    expect(await deps.store.head()).toBe(head);
  });

  test('takes the names that say who is asking, where it has no such field', async () => {
    if (Buffer.isBuffer(request.body)) return expect(office.routes[route].takesJson).toBe(false);
    const own = office.routes[route].fields.map(({ label }) => label);
    const claims = CLAIMS.filter((name) => !own.includes(name)).map((name) => [name, 'x@example.com']);
    const { status, json } = await office.send(route, {
      ...request,
      body: { ...Object.fromEntries(claims), ...request.body },
    });
    expect(status, json?.error).toBeLessThan(300);
  });
});
