import { expect, onTestFinished, test } from 'vitest';
import { apiClient } from '#ops/testing/client.ts';
import { startCommand } from '#ops/testing/command.ts';
import { startProduct } from '#ops/testing/product.ts';

test("the operator's log-out ends a person's keys, or everyone's", async () => {
  const app = await startProduct();
  onTestFinished(app.stop);
  const users = [await app.user('first'), await app.user('second')];
  const keys = await Promise.all(users.map((user) => user.post('/api-keys', { name: 'CRM', scope: 'read' })));
  async function statusesAfter(argument) {
    expect(await startCommand(['log-out', argument], app.env).finished).toMatchObject({ exitCode: 0 });
    return Promise.all(
      keys.map(async ({ body }) => (await apiClient(app.url, body.key).get('/account')).status),
    );
  }
  expect(await statusesAfter(users[0].email)).toEqual([401, 200]);
  expect(await statusesAfter('--everyone')).toEqual([401, 401]);
});
