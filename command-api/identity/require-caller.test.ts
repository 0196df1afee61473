import Fastify from 'fastify';
import { expect, test, vi } from 'vitest';
import { requireCaller } from './require-caller.ts';

test('requests that come together share one look at the account, and a failed look is not kept', async () => {
  const user = { email: 'ann@example.com', name: 'Ann', phone: null, asOf: '2027-03-01T00:00:00.000Z' };
  const execute = vi
    .fn(async () => ({ ok: true, state: user }))
    .mockRejectedValueOnce(new Error('The log is away'));
  const app = Fastify();
  requireCaller(app, async () => user, { execute });
  app.get('/', async ({ caller }) => caller.name);

  expect((await app.inject('/')).statusCode).toBe(500);
  const replies = await Promise.all([1, 2, 3].map(() => app.inject('/')));
  expect(replies.map(({ body }) => body)).toEqual(['Ann', 'Ann', 'Ann']);
  expect(execute).toHaveBeenCalledTimes(2);
});
