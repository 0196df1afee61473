import { expect } from 'vitest';
import { documentsOf } from './documents.ts';

/** Noon in Phoenix. */
export const noonOn = (day) => `${day}T19:00:00.000Z`;

/**
 * Three weeks of a brokerage with two agents, played through the API. `setNow` moves the product's clock. It ends
 * on Tuesday, March 16, 2027.
 */
export async function playSupervisedOffice(product, setNow) {
  const must = async (request) => {
    const reply = await request;
    expect(reply.status, JSON.stringify(reply.body ?? reply)).toBeLessThan(300);
    return reply.body ?? reply;
  };

  setNow(noonOn('2027-03-01'));
  const [broker, ann, bo] = [
    await product.user('broker'),
    await product.user('ann', { name: 'Ann Sample' }),
    await product.user('bo', { name: 'Bo Sample' }),
  ];
  async function on(day) {
    setNow(noonOn(day));
    for (const user of [broker, ann, bo]) Object.assign(user, await product.signIn(user.email));
  }
  const { brokerage_id } = await must(broker.post('/brokerage', { name: 'Sample Realty' }));
  const items = [
    { item_id: 'contract', name: 'Purchase contract' },
    { item_id: 'agency', name: 'Agency disclosure' },
  ];
  await must(broker.put('/brokerage/checklist', { items }));
  for (const agent of [ann, bo]) {
    await must(broker.post('/brokerage/invite', { email: agent.email }));
    await must(agent.post('/brokerage/join', { brokerage_id }));
  }

  async function fileOf(agent, address, sale_price) {
    const contract_id = await agent.createContract({ address, sale_price });
    const ids = {};
    const asBroker = (path, body) => must(broker.post(path, { contract_id, ...body }));
    return {
      contract_id,
      asBroker,
      async upload(item_id) {
        const query = ids[item_id] ? { document_id: ids[item_id].document_id } : { item_id };
        const version = (ids[item_id]?.version ?? 0) + 1;
        const { document_id } = await must(
          documentsOf(product, agent, contract_id).upload(`${item_id} ${version}`, query),
        );
        ids[item_id] = { document_id, version };
      },
      decide: (item, decision) =>
        asBroker('/contract/document/review', { ...ids[item], decision, note: 'Page 9' }),
    };
  }
  const done = await fileOf(ann, '1 Complete St', 100_000);
  const slow = await fileOf(ann, '2 Slow St', 200_000);
  const fallen = await fileOf(bo, '3 Fallen St', 400_000);
  const gone = await fileOf(bo, '4 Gone St', 800_000);
  for (const file of [done, slow, gone]) await file.upload('contract');
  await done.upload('agency');
  await done.decide('contract', 'approved');

  await on('2027-03-02');
  await done.decide('agency', 'returned');
  await gone.decide('contract', 'approved');

  await on('2027-03-05');
  await done.upload('agency');

  // After a weekend: one business day for the mended document, and five for the other.
  await on('2027-03-08');
  await done.decide('agency', 'approved');
  await slow.decide('contract', 'approved');
  await slow.upload('agency');

  await on('2027-03-10');
  const { version } = await bo.readContract(fallen.contract_id);
  const cancellation = { reason: 'inspection', earnest_money: 'buyer', cancelled_on: '2027-03-09' };
  await must(bo.post('/contract/cancel', { contract_id: fallen.contract_id, version, ...cancellation }));
  await fallen.asBroker('/contract/hold', { reason: 'The deposit is disputed' });

  await on('2027-03-16');
  await gone.asBroker('/contract/release', {});
  await must(broker.patch('/brokerage/policy', { review_days: 10, keep_years: 5 }));
  return { broker, ann, bo, done, slow, fallen, on };
}
