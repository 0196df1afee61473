import { requestsOf } from './requests.ts';

/** These would end the deal for the others, so each has one of its own. */
export function endingExamples(office) {
  const { people, must } = office;
  const { asBroker } = requestsOf(office);

  const cancellation = (contract_id) => ({ contract_id, reason: 'inspection', earnest_money: 'buyer' });

  async function newDealAfter(route, bodyOf) {
    const contract_id = await office.newDeal();
    await must(people.agent, route, { body: bodyOf(contract_id) });
    return { body: { contract_id } };
  }

  return {
    'POST /contract/cancel': async () => ({ body: cancellation(await office.newDeal()) }),
    'POST /contract/reinstate': () => newDealAfter('POST /contract/cancel', cancellation),
    'PATCH /contract/archive': async () => ({ body: { contract_id: await office.newDeal() } }),
    'POST /contract/restore': () =>
      newDealAfter('PATCH /contract/archive', (contract_id) => ({ contract_id })),
    'POST /contract/reassign': async () =>
      asBroker({ body: { contract_id: await office.newDeal(), agent_email: people.colleague.email } }),
    'POST /contract/release': async () => asBroker({ body: { contract_id: await office.newDeal() } }),
    'POST /brokerage/file': async () => {
      const contract_id = await office.newDeal();
      await must(people.broker, 'POST /contract/release', { body: { contract_id } });
      return { body: { contract_ids: [contract_id] } };
    },
  };
}
