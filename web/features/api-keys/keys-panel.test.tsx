import { expect, test } from 'vitest';
import { apiClient } from '#ops/testing/client.ts';
import { useApp } from '#web/testing/app.ts';
import { field, fill, follow, gone, press, see } from '#web/testing/page.ts';

const app = useApp();

test('a key is made, shown once, named in the history and revoked', async () => {
  const agent = await app.product.user('agent');
  const page = await app.openAs(agent, 'Agent', '/account');
  await follow(page, 'Keys and webhooks');
  await see(page, 'You have no keys.');
  await press(page, 'New key');
  app.expectFailedRequests(400);
  await press(page, 'Make key');
  await see(page, 'Name is required');
  await fill(page, { Name: 'CRM', Access: 'write' });
  await press(page, 'Make key');
  const program = apiClient(app.product.url, (await field(page, 'Your key')).value);
  const id = await program.createContract();
  await press(page, 'Done');
  await press(page, 'Revoke CRM');
  await press(page, 'Revoke');
  await see(page, 'The key “CRM” is revoked.');
  await gone(page, 'button', 'Revoke CRM');
  expect((await program.get('/contracts')).status).toBe(401);

  await see(await app.openAs(agent, 'Agent', `/contract-history/${id}`), /through the key “CRM”/);
});

test("a broker's key for the office reads unless they choose otherwise, and a lost answer makes no second key", async () => {
  const broker = await app.product.user('broker');
  await broker.post('/brokerage', { name: 'Sample Realty' });
  const page = await app.openAs(broker, 'Agent', '/brokerage');
  await follow(page, 'Keys');
  await press(page, 'New key');
  await fill(page, { Name: 'Accounting' });
  app.loseNextAnswer('POST /api/api-keys');
  app.expectFailedRequests(409);
  await press(page, 'Make key');
  await see(page, /did not confirm/);
  await press(page, 'Make key');
  await see(page, /already made, and cannot be shown again/);
  expect((await broker.get('/api-keys')).body.Items).toMatchObject([{ scope: 'read', brokerage: true }]);
});
