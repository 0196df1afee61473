import { expect, test } from 'vitest';
import { startReceiver } from '#ops/testing/receiver.ts';
import { useApp } from '#web/testing/app.ts';
import { arriveAt, check, field, fill, follow, gone, part, partWith, press, see } from '#web/testing/page.ts';

const app = useApp({ env: { WEBHOOK_PRIVATE_HOSTS: '127.0.0.1' } });

test('an agent adds a webhook, tests it, resends what failed, pauses it and removes it', async () => {
  app.expectFailedRequests(400);
  const [agent, receiver] = [await app.product.user('agent'), await startReceiver()];
  const page = await app.openAs(agent, 'Agent', '/programs');
  await press(page, 'New webhook');
  await fill(page, { Address: 'http://crm.example.com/hooks' });
  await press(page, 'Add webhook');
  await see(page, 'The address must be public, and start with https://');
  await fill(page, { Address: receiver.url });
  await press(page, 'Add webhook');
  receiver.secret = (await field(page, 'Your signing secret')).value;
  await press(page, 'Done');

  receiver.answer = 500;
  const contract_id = await agent.createContract();
  await agent.post('/contract/note', { contract_id, text: 'By default, notes stay here' });
  await follow(page, /^Open 127/);
  const created = partWith(page, 'listitem', /^ContractCreated/);
  await see(created, /^It answered 500\. .* Next try/);
  await see(created, '4120 E Sample Rd');
  await see(page, /^It has taken nothing since/);
  receiver.answer = 200;
  await press(created, /^Resend/);
  await see(created, 'Delivered');

  await press(page, 'Pause');
  await see(page, /^It was paused by hand/);
  await press(page, 'Send a test');
  await see(partWith(page, 'listitem', /^WebhookTested/), 'Delivered');
  expect(new Set(receiver.types())).toEqual(new Set(['ContractCreated', 'WebhookTested']));

  await press(page, 'Choose types');
  await check(page, 'A contract was added', false);
  await press(page, 'Save');
  await gone(page, 'dialog');
  const [{ types }] = (await agent.get('/webhooks')).body.Items;
  expect([types.includes('ContractClosed'), types.includes('ContractCreated')]).toEqual([true, false]);

  await press(page, 'Remove');
  await press(part(page, 'dialog'), 'Remove');
  await arriveAt('/programs');
  await see(page, 'You have no webhooks.');
});
