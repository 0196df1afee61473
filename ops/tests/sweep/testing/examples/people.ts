import { randomUUID } from 'node:crypto';
import { shutOut } from '#domain/people/disown.ts';
import { uniqueEmail } from '#ops/testing/product.ts';
import { requestsOf } from './requests.ts';

export function peopleExamples(office) {
  const { people, must } = office;
  const { ofBuyer } = requestsOf(office);

  async function linked(contract_id) {
    const request = await ofBuyer(contract_id);
    await must(people.agent, 'POST /contract/links', request);
    return request;
  }

  return {
    'POST /contract/people': (contract_id) => ({
      body: { contract_id, role: 'attorney', name: randomUUID() },
    }),
    'PATCH /contract/people': async (contract_id) => ({
      body: {
        contract_id,
        person_id: (await office.read(contract_id)).people.at(-1).person_id,
        name: randomUUID(),
      },
    }),
    'POST /contract/people/remove': async (contract_id) => {
      const name = randomUUID();
      await must(people.agent, 'POST /contract/people', { body: { contract_id, role: 'other', name } });
      const { person_id } = (await office.read(contract_id)).people.find((person) => person.name === name);
      return { body: { contract_id, person_id } };
    },
    'POST /contract/people/readmit': async () => {
      const email = uniqueEmail('stranger');
      const contract_id = await office.newDeal({ buyer_email: email });
      await office.server.product.deps.contracts.execute(contract_id, {
        actor: { kind: 'system' },
        decide: (contract) => shutOut(contract, email),
      });
      return { body: { contract_id, email } };
    },
    'POST /contract/links': ofBuyer,
    'POST /contract/links/revoke': linked,
  };
}
