import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { readMail } from '#workers/outbox/testing/mail-folder.ts';
import { ensureBuilt } from '../build/build.js';
import { startCommand } from '../testing/command.ts';
import { createTestDatabase } from '../testing/database.ts';
import { eventStoreUrlFor } from '../testing/event-log.ts';
import { startProduct } from '../testing/product.ts';
import { readFeed, startReceiver } from '../testing/receiver.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';

beforeAll(ensureBuilt, 300_000);

const soon = (check) => vi.waitFor(check, { timeout: 20_000, interval: 50 });

async function newStores(store) {
  const { url, drop } = await createTestDatabase();
  onTestFinished(drop);
  return { DATABASE_URL: url, EVENTSTORE_URL: await eventStoreUrlFor(url, store) };
}

async function serve(stores) {
  const app = await startProduct({ env: { ...stores, WEBHOOK_PRIVATE_HOSTS: '127.0.0.1' } });
  onTestFinished(app.stop);
  return app;
}

async function run(args, stores) {
  const { finished } = startCommand(args, { DATA_DIR: temporaryFolder(), ...stores });
  expect(await finished).toMatchObject({ exitCode: 0 });
}

test.each([
  ['postgres', 'eventstoredb', ['--moving']],
  ['eventstoredb', 'postgres', []],
])(
  'a cursor goes on after a restore from %s to %s %s, and no webhook is sent anything old',
  { timeout: 120_000 },
  async (from, to, flags) => {
    const [oldStores, stores, file] = [
      await newStores(from),
      await newStores(to),
      join(temporaryFolder(), 'b.tar.gz'),
    ];
    const [old, receiver] = [await serve(oldStores), await startReceiver()];
    const before = await old.user('agent');
    const webhook_id = await receiver.subscribe(before);
    const id = await before.createContract();
    const early = await readFeed(before);
    await soon(() => expect(receiver.requests).toHaveLength(1));
    receiver.answer = 503;
    await before.editContract(id, { sale_price: 1000 });
    await soon(() => expect(receiver.requests.length).toBeGreaterThan(1));
    const kept = await readFeed(before, early.cursor);
    await run(['backup', file], oldStores);
    await before.post('/webhooks/remove', { webhook_id });
    for (const sale_price of [2000, 3000, 4000]) await before.editContract(id, { sale_price });
    const ahead = await readFeed(before, kept.cursor);

    Object.assign(receiver, { answer: 200, requests: [] });
    await run(['restore', ...flags, file], stores);
    const restored = await serve(stores);
    const agent = await restored.signIn(before.email);
    await agent.editContract(id, { sale_price: 5000 });
    const fresh = await readFeed(agent, kept.cursor);
    expect(fresh).toMatchObject({ entries: [{ changes: [{ before: 1000, after: 5000 }] }], rewound: false });
    expect((await readFeed(agent, early.cursor)).ids).toEqual([...kept.ids, ...fresh.ids]);
    expect(await readFeed(agent, ahead.cursor)).toMatchObject({ ids: fresh.ids, rewound: true });

    if (flags.length === 0) {
      expect((await agent.get('/webhooks')).body.Items).toMatchObject([{ paused_because: 'restored' }]);
      await soon(async () =>
        expect(await readMail(restored.mailFolder)).toMatchObject([
          { subject: expect.stringMatching(/is paused/) },
        ]),
      );
      expect(receiver.requests).toEqual([]);
      await agent.patch('/webhooks', { webhook_id, paused: false });
    }
    await soon(async () => {
      const { Items } = (await agent.get('/webhooks/deliveries', { webhook_id })).body;
      expect(Items.map(({ state }) => state)).toEqual(['delivered', 'withheld', 'delivered']);
    });
    expect(receiver.requests.map((request) => request.id)).toEqual(fresh.ids);
  },
);
