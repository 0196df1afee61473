import { expect } from 'vitest';
import { uniqueEmail } from '#ops/testing/product.ts';
import { eventually, part } from '#web/testing/page.ts';

export const NOW = '2027-03-10T19:00:00.000Z';

/** A made-up contract of a new agent's. Its title company has no e-mail address. */
export async function newDeal({ product }, owner?, fields = {}) {
  const agent = owner ?? (await product.user('agent', { name: 'Dana Reyes' }));
  const [buyer, lender] = [uniqueEmail('bea'), uniqueEmail('lou')];
  const contract_id = await agent.createContract({
    side: 'buyer',
    buyer_name: 'Bea',
    buyer_email: buyer,
    loan_officer: 'Lou',
    loan_officer_email: lender,
    title_company: 'Tess',
    ...fields,
  });
  const { people } = await agent.readContract(contract_id);
  const idOf = (name) => people.find((person) => person.name === name).person_id;
  const messages = async () => (await agent.get('/contract/messages', { contract_id })).body.Items;
  async function send(names, fields = {}) {
    const message = {
      contract_id,
      person_ids: names.map(idOf),
      subject: 'News',
      body: '{{greeting}} All is well.',
    };
    expect((await agent.post('/contract/message', { ...message, ...fields })).status).toBe(201);
  }
  return {
    agent,
    buyer,
    lender,
    contract_id,
    path: `/contract-details/${contract_id}`,
    idOf,
    messages,
    send,
  };
}

export const composerOn = (page) => part(page, 'dialog', /^Message about/);

/** Waits until exactly these readers are ticked. */
export const expectTicked = (page, names) =>
  eventually(() => {
    const ticked = [...part(composerOn(page), 'group', 'To')().querySelectorAll(':checked')];
    expect(ticked.map((box) => box.labels[0].textContent)).toEqual(names);
  });
