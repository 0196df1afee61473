import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readWholeLog } from '#event-store/testing/events.ts';
import { startProduct } from '../testing/product.ts';
import { readFeed } from '../testing/receiver.ts';

const must = async (request) => {
  const { status, body } = await request;
  expect(status, JSON.stringify(body)).toBeLessThan(300);
  return body;
};

const historyOf = async (user, contract_id) =>
  (await must(user.get('/contract/history', { contract_id }))).Items.map((entry) => ({
    ...entry,
    contract_id,
  }));

const idsOf = (entries) => entries.map(({ id }) => id);

describe.each(['postgres', 'eventstoredb'])('the feed on %s', (store) => {
  let app;
  beforeAll(async () => {
    app = await startProduct({ store });
  });
  afterAll(() => app.stop());

  const setTeam = (agent, sides) =>
    must(agent.patch('/sub-users', { subscription_users: Object.keys(sides), sides }));

  test("gives every entry of the caller's histories once, in the log's order, whatever the page size", async () => {
    const [agent, other, buyer] = [await app.user('agent'), await app.user('other'), await app.user('buyer')];
    const one = await agent.createContract({ buyer_email: buyer.email });
    const two = await agent.createContract({ address: '2 Second St' });
    await other.createContract({ buyer_email: agent.email });
    await agent.editContract(one, { closing_date: '2027-04-16' });
    await must(agent.post('/contract/note', { contract_id: two, text: 'Call the lender' }));
    await agent.editContract(one, { sale_price: 500_000 });
    await must(agent.patch('/contract/archive', { contract_id: two }));

    const entries = [...(await historyOf(agent, one)), ...(await historyOf(agent, two))];
    const inLog = (await readWholeLog(app.product.deps.store)).flatMap(
      ({ id }) => entries.find((entry) => entry.id === id) ?? [],
    );
    expect(inLog).toHaveLength(entries.length);
    expect((await readFeed(agent)).entries).toEqual(inLog);
    expect((await readFeed(agent, undefined, 1)).entries).toEqual(inLog);
    expect((await buyer.get('/events')).body).toEqual({ Items: [], next: null, rewound: false });
  });

  test('a reader who follows it while others write misses nothing, and gets nothing twice', async () => {
    const agent = await app.user('agent');
    const ids = await Promise.all([1, 2, 3].map((n) => agent.createContract({ address: `${n} Busy St` })));
    let isWriting = true;
    const writing = Promise.all(
      ids.map(async (id) => {
        for (let price = 1; price <= 8; price++)
          await agent.editContract(id, { sale_price: price * 100_000 });
      }),
    ).finally(() => {
      isWriting = false;
    });
    const seen = [];
    for (let cursor, isLast = false; !isLast; ) {
      isLast = !isWriting;
      const read = await readFeed(agent, cursor, 3);
      seen.push(...read.ids);
      cursor = read.cursor;
    }
    await writing;
    expect(seen).toHaveLength(3 * 9);
    expect(seen).toEqual((await readFeed(agent)).ids);
  });

  test("a coordinator gets a new agent's earlier changes at their cursor, only on their side, and none once removed", async () => {
    const [first, second, tc] = [await app.user('first'), await app.user('second'), await app.user('tc')];
    const early = await second.createContract({ side: 'buyer' });
    await must(second.post('/contract/todo', { contract_id: early, title: 'Order the survey' }));
    const listing = await second.createContract({ address: '9 Listing St', side: 'seller' });
    await setTeam(first, { [tc.email]: 'both' });
    const known = await first.createContract();
    const before = await readFeed(tc);
    expect(before.ids).toEqual(idsOf(await historyOf(tc, known)));

    await setTeam(second, { [tc.email]: 'buyer' });
    const after = await readFeed(tc, before.cursor, 1);
    expect(after.ids).toEqual(idsOf(await historyOf(tc, early)));
    expect(after.entries.map(({ type }) => type)).toContain('TodoAdded');
    expect((await readFeed(tc)).ids).toEqual([...after.ids, ...before.ids]);

    await second.editContract(listing, { side: 'buyer' });
    const widened = await readFeed(tc, after.cursor);
    expect(widened.ids).toEqual(idsOf(await historyOf(tc, listing)));

    await second.editContract(early, { sale_price: 1000 });
    await setTeam(second, {});
    expect((await readFeed(tc, widened.cursor)).ids).toEqual([]);
    expect((await readFeed(tc)).ids).toEqual(before.ids);
  });

  test("a broker gets a file's past when it is filed, without to-dos, and its next agent gets all of it", async () => {
    const [broker, ann, bo] = [await app.user('broker'), await app.user('ann'), await app.user('bo')];
    const contract_id = await ann.createContract();
    await must(ann.post('/contract/todo', { contract_id, title: 'For the team only' }));
    const { brokerage_id } = await must(broker.post('/brokerage', { name: 'Sample Realty' }));
    await Promise.all([broker.createContract(), bo.createContract()]);
    const [brokers, bos] = [await readFeed(broker), await readFeed(bo)];
    for (const agent of [ann, bo]) {
      await must(broker.post('/brokerage/invite', { email: agent.email }));
      await must(
        agent.post('/brokerage/join', { brokerage_id, contract_ids: agent === ann ? [contract_id] : [] }),
      );
    }
    await must(broker.post('/contract/reassign', { contract_id, agent_email: bo.email, reason: 'On leave' }));

    const gained = async (user, { cursor }) =>
      (await readFeed(user, cursor, 2)).entries.filter((entry) => entry.contract_id === contract_id);
    expect(await gained(broker, brokers)).toEqual(await historyOf(broker, contract_id));
    expect(JSON.stringify(await gained(broker, brokers))).not.toContain('For the team only');
    expect(await gained(bo, bos)).toEqual(await historyOf(bo, contract_id));
    expect(JSON.stringify(await gained(bo, bos))).toContain('For the team only');
    expect((await readFeed(ann)).ids).toEqual([]);
  });

  test('a cursor that we did not give is refused', async () => {
    const { status, body } = await (await app.user('agent')).get('/events', { cursor: '42' });
    expect([status, Object.keys(body.fields)]).toEqual([400, ['cursor']]);
  });
});
