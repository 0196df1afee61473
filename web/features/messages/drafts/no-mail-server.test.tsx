import { expect, test } from 'vitest';
import { useApp } from '#web/testing/app.ts';
import { all, eventually, part, press, see } from '#web/testing/page.ts';

const app = useApp({ now: '2027-03-10T18:00:00Z' });

test.each([
  ['a step draft', () => '/today', /^Review: Step completed/, 'one more step is done'],
  ['an introduction', (id) => `/contract-introductions/${id}`, 'Review and copy: Ann Lee', 'your dates'],
  ['a weekly update', () => '/weekly-updates', 'Review and copy: 4120 E Sample Rd', 'your weekly update'],
])('with no mail server, %s says so and is copied', async (_, pathOf, opener, subject) => {
  const agent = await app.product.user('agent');
  const contract_id = await agent.createContract({
    side: 'buyer',
    buyer_name: 'Ann Lee',
    buyer_email: 'ann@example.com',
  });
  await agent.patch('/contract/step', { contract_id, step_id: 'inspection', status: 'Completed' });
  const page = await app.openAs(agent, 'Agent', pathOf(contract_id));
  await press(page, opener);
  const dialog = part(page, 'dialog');
  await see(dialog, /This server does not send e-mail yet/);
  expect(all(page, 'button', /^Send/)).toEqual([]);
  await press(dialog, 'Copy');
  await eventually(() => expect(all(page, 'button', opener)).toEqual([]));
  // The draft is settled, and its text is still at hand.
  await eventually(() => expect(part(dialog, 'textbox', 'Subject to copy')().value).toContain(subject));
  expect((await agent.get('/contract/messages', { contract_id })).body.Items).toMatchObject([
    { readers: [{ status: 'copied' }] },
  ]);
});
