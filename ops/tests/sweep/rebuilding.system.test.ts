// Every route while an upgrade has taken away every view that it can.
import { expect, test } from 'vitest';
import { prepareViews } from '#projections/runner/prepare-views.ts';
import { foldedViews, outdateViews, storedViews } from '../../testing/views.ts';
import { VIEWS } from '../../wiring/schema.ts';
import { useExamples } from './testing/examples.ts';
import { useOffice } from './testing/office.ts';

const office = useOffice();
const { routes, example } = useExamples(office);

/** These need a view of contracts. Every other route works as usual. */
const WAIT = [
  'GET /account/export',
  'GET /brokerage',
  'GET /brokerage/contracts',
  'GET /brokerage/contracts/export',
  'GET /brokerage/export',
  'GET /brokerage/export/download',
  'GET /brokerage/log',
  'GET /brokerage/log/export',
  'GET /brokerage/missing-documents',
  'GET /brokerage/missing-documents/export',
  'GET /brokerage/queue',
  'GET /brokerage/unfiled',
  'GET /calendar/events',
  'GET /calendar/{token}/deadlines.ics',
  'GET /contracts',
  'GET /contracts/export',
  'GET /dates-needed',
  'GET /drafts',
  'GET /events',
  'GET /messages/failures',
  'GET /people/suggestions',
  'GET /reports',
  'GET /reports/contracts',
  'GET /reports/contracts/export',
  'GET /reports/export',
  'GET /reports/summary',
  'GET /search',
  'GET /tasks',
  'GET /tasks/export',
  'GET /todos',
  'GET /wanted-documents',
  // A seal and an export must cover every contract, and an import must know those that are there already.
  'POST /brokerage/export/link',
  'POST /brokerage/seal',
  'POST /brokerage/seal/check',
  'POST /import',
  'POST /import/refused',
  'POST /import/rows',
];

test('only the routes that list contracts wait, and they store nothing', async () => {
  const { product, db, log } = office.server;
  const { store, views } = product.deps;
  const sharedDeal = await office.newDeal();
  const waiting = [];

  /** Gives the routes that were refused because an earlier request undid what was prepared for them. */
  async function tryDuringRebuild(some) {
    const requests = [];
    for (const route of some) {
      const changesDeal = !route.startsWith('GET') && route.includes('/contract');
      requests.push([route, await example(route, changesDeal ? await office.newDeal() : sharedDeal)]);
    }
    await outdateViews(db);
    await prepareViews(db, store, VIEWS);
    // The projector was running, unlike in an upgrade, and finds out by failing once.
    await office.people.agent.createContract();
    log.length = 0;

    const refused = [];
    for (const [route, request] of requests) {
      await office.forgetLimits();
      const head = await store.head();
      const { status, headers, json } = await office.send(route, request);
      if (status === 503) {
        waiting.push(route);
        expect
          .soft([json.code, headers['retry-after'], await store.head()], route)
          .toEqual(['rebuilding', '5', head]);
      } else if (status >= 300) refused.push([route, `${status} ${json?.error}`]);
      expect(await views.reach(await store.head(), 10_000), `the projector, after ${route}`).toBe(true);
    }
    expect.soft(log.filter((line) => JSON.parse(line).err)).toEqual([]);
    await product.jobs.find(({ name }) => name === 'upgrade-views').run(new AbortController().signal);
    return refused;
  }

  for (const [route] of await tryDuringRebuild(routes))
    expect.soft(await tryDuringRebuild([route])).toEqual([]);
  expect.soft(waiting.sort()).toEqual(WAIT.toSorted());
  expect(await storedViews(db)).toEqual(await foldedViews(db, store));
}, 300_000);
