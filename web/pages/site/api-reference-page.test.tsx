import { expect, test } from 'vitest';
import example from '#web/features/site/api-reference/example.mjs?raw';
import { useApp } from '#web/testing/app.ts';
import { fill, see } from '#web/testing/page.ts';

const app = useApp();

test('a visitor gets the example and every route, can follow a link to one, and can filter them', async () => {
  const page = await app.open('/api-reference#patch-contract-step');
  await see(page, 'Link to this route');
  expect(document.querySelector('pre').textContent).toBe(example);

  const { paths } = (await app.product.anonymous.get('/openapi.json')).body;
  const ids = () => [...document.querySelectorAll('details[id]')].map(({ id }) => id);
  expect(new Set(ids()).size).toBe(Object.values(paths).flatMap(Object.keys).length);

  const route = document.getElementById('patch-contract-step').textContent;
  for (const text of [
    'It takes an id token, or a personal write key.',
    'contract_iduuid · required',
    '"Not Started" | "In-progress" | "Completed" | "Not required" · required',
    '"unknown" | date | null',
    'Reply 200',
  ])
    expect(route).toContain(text);
  expect(route).not.toContain('updatedBy');
  expect(document.getElementById('post-api-keys').textContent).toContain('Login only');

  await fill(page, { 'Find a route': 'post api-keys/revoke' });
  await see(page, '2 routes');
  expect(ids()).toEqual(['post-api-keys-revoke', 'post-api-keys-revoke-all']);
  await fill(page, { 'Find a route': 'zebra' });
  await see(page, 'No route matches.');
});
