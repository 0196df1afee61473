import { expect, test } from 'vitest';
import { outdateViews, whileRebuildWaits } from '#ops/testing/views.ts';
import { VIEWS } from '#ops/wiring/schema.ts';
import { prepareViews } from '#projections/runner/prepare-views.ts';
import { useApp } from '#web/testing/app.ts';
import { arriveAt, fill, press, see } from '#web/testing/page.ts';

const DEAL = {
  'Street Address': '4120 East Sample Road',
  City: 'Phoenix',
  State: 'AZ',
  'ZIP Code': '85018',
  'Acceptance Date': '2027-03-01',
  'Closing Date': '2027-04-09',
};

const app = useApp();

test('while an upgrade rebuilds the lists, a contract can be added, and the list then comes by itself', async () => {
  app.expectFailedRequests(503);
  const { db, store } = app.product.product.deps;
  const agent = await app.product.user('agent');
  await agent.createContract({ address: '1 Earlier St' });

  let page;
  await whileRebuildWaits(db, async () => {
    await outdateViews(db);
    await prepareViews(db, store, VIEWS);
    page = await app.openAs(agent, 'Agent', '/add-contract');
    await fill(page, DEAL);
    await press(page, 'Create Contract');
    await see(page, /we cannot check whether it has been added already/);
    await press(page, 'Add it');
    await arriveAt(/contract-details/);

    page = await app.goTo('/');
    await see(page, 'Lists are being rebuilt');
    expect(page.textContent).not.toMatch(/No (open )?contracts/i);
  });
  await see(page, /1 Earlier St/);
  await see(page, /4120 East Sample Road/);
});
