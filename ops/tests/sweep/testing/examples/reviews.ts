import { randomUUID } from 'node:crypto';
import { ofDeal, plain, requestsOf } from './requests.ts';

export function reviewExamples(office) {
  const { people, must } = office;
  const { asBroker } = requestsOf(office);

  const ruling = (contract_id, more = {}) =>
    asBroker({ body: { contract_id, reason: randomUUID(), ...more } });
  const request = (contract_id) => ruling(contract_id, { name: `Survey ${randomUUID()}` });

  async function requested(contract_id) {
    await must(people.broker, 'POST /contract/checklist/request', request(contract_id));
    return (await must(people.broker, 'GET /contract/checklist', ofDeal(contract_id))).Items.at(-1).item_id;
  }

  return {
    'GET /brokerage/checklist': () => asBroker(),
    'GET /brokerage/policy': () => asBroker(),
    'GET /brokerage/queue': () => asBroker(),
    'GET /contract/checklist': ofDeal,
    'GET /wanted-documents': plain,

    // It applies to no deal of the office's, which other examples count on.
    'PUT /brokerage/checklist': () =>
      asBroker({ body: { items: [{ item_id: 'levee', name: `Levee ${randomUUID()}`, states: ['LA'] }] } }),
    async 'PATCH /brokerage/policy'() {
      const policies = [people.broker, people.otherBroker].map((by) => must(by, 'GET /brokerage/policy'));
      const taken = (await Promise.all(policies)).map(({ review_days }) => review_days);
      return asBroker({ body: { review_days: [4, 5, 6].find((days) => !taken.includes(days)) } });
    },
    'POST /contract/document/review': async (contract_id) =>
      asBroker({
        body: {
          contract_id,
          document_id: await office.upload(contract_id),
          version: 1,
          decision: 'returned',
          note: 'Page 9 lacks initials',
        },
      }),
    'POST /contract/checklist/request': request,
    'POST /contract/checklist/waive': async (contract_id) =>
      ruling(contract_id, { item_id: await requested(contract_id) }),
    async 'POST /contract/hold'(contract_id) {
      await must(people.broker, 'POST /contract/hold/lift', ruling(contract_id));
      return ruling(contract_id);
    },
    async 'POST /contract/hold/lift'(contract_id) {
      await office.send('POST /contract/hold', ruling(contract_id));
      return ruling(contract_id);
    },
  };
}
