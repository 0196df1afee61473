import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { arbitraryEdit, PEOPLE } from '#domain/contracts/testing/arbitrary-edits.ts';
import { faultOf } from '#event-store/chain.ts';
import { readWholeLog } from '#event-store/testing/events.ts';
import { startProduct } from '../testing/product.ts';
import { foldedViews, storedViews } from '../testing/views.ts';

let server;
beforeAll(async () => {
  server = await startProduct();
});
afterAll(() => server.stop());

const command = fc.oneof(
  { weight: 20, arbitrary: arbitraryEdit.map((edit) => ['/contract', edit]) },
  {
    weight: 2,
    arbitrary: fc.subarray(PEOPLE).map((members) => ['/sub-users', { subscription_users: members }]),
  },
  fc.constant(['/contract/archive', {}]),
);

test('after any commands from 16 clients at once, the views equal a fresh fold of the log', async () => {
  const agent = await server.user('agent');
  const { store, views } = server.product.deps;
  const clients = fc.array(fc.array(command, { minLength: 3, maxLength: 6 }), {
    minLength: 16,
    maxLength: 16,
  });
  await fc.assert(
    fc.asyncProperty(clients, async (scripts) => {
      const ids = await Promise.all(Array.from({ length: 6 }, () => agent.createContract()));
      await Promise.all(
        scripts.map(async (script, client) => {
          for (const [path, body] of script) {
            expect((await agent.patch(path, { contract_id: ids[client % 6], ...body })).status).toBeLessThan(
              500,
            );
          }
        }),
      );
      await views.reach(await store.head(), 30_000);
      expect(await storedViews(server.db)).toEqual(await foldedViews(server.db, store));
    }),
    { seed: 3, numRuns: 6, endOnFailure: true },
  );

  const log = await readWholeLog(store);
  expect(log.length).toBeGreaterThan(500);
  const faults = log.flatMap(
    (event, index) =>
      faultOf(
        event,
        log.slice(0, index).findLast(({ stream }) => stream === event.stream),
      ) ?? [],
  );
  expect(faults).toEqual([]);
});
