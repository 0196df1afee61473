import { randomUUID } from 'node:crypto';
import { A_KEY } from '#ops/demo/logos.ts';
import { uniqueEmail } from '#ops/testing/product.ts';
import { requestsOf } from './requests.ts';

export function brokerageExamples(office) {
  const { asBroker, newcomer } = requestsOf(office);

  const versionOf = async (contract_id) => (await office.read(contract_id)).version;

  return {
    async 'POST /contract/review'(contract_id) {
      const { broker } = office.people;
      const { Items } = await office.must(broker, 'GET /contract/documents', { query: { contract_id } });
      for (const { document_id, current } of Items.filter(({ review }) => review?.state === 'returned')) {
        const body = { contract_id, document_id, version: current.version, decision: 'approved' };
        await office.must(broker, 'POST /contract/document/review', { body });
      }
      return asBroker({ body: { contract_id, version: await versionOf(contract_id), note: randomUUID() } });
    },

    'PATCH /brokerage': () => asBroker({ body: { name: `Realty ${randomUUID()}` } }),
    'PATCH /brokerage/logo': () => asBroker({ body: { logo: A_KEY } }),
    'GET /brokerage/second-factor': () => asBroker(),
    'GET /account/second-factor': () => asBroker(),
    // Requiring it would shut out the rest of the office.
    'PUT /brokerage/second-factor': () => asBroker({ body: { required: false } }),
    'POST /brokerage/invite': () => asBroker({ body: { email: uniqueEmail('invited') } }),
    'POST /brokerage/leave': async () =>
      asBroker({
        body: { brokerage_id: office.brokerage_id, email: (await office.admit(await newcomer())).email },
      }),
    'PATCH /brokerage/member': async () =>
      asBroker({ body: { email: (await office.admit(await newcomer())).email, role: 'broker' } }),
    'POST /brokerage/join': async () => ({
      by: await office.invite(await newcomer()),
      body: { brokerage_id: office.brokerage_id },
    }),
    'POST /brokerage': async () => ({ by: await newcomer(), body: { name: 'New Realty' } }),
  };
}
