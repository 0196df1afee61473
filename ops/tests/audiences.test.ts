import { afterAll, beforeAll, expect, test } from 'vitest';
import { documentsOf } from '../testing/documents.ts';
import { startProduct } from '../testing/product.ts';

let server;
let agent;
const people = {};
const ROLES = ['buyer', 'co_buyer', 'seller', 'co_seller', 'loan_officer'];
const phoneOf = (role) => `60255501${10 + ROLES.indexOf(role)}`;
const sideOf = (role) => role.replace('co_', '');

beforeAll(async () => {
  server = await startProduct({ clock: () => '2027-03-03T15:00:00.000Z', only: 'api' });
  server.product.startProjector();
  agent = await server.user('agent');
  for (const [index, role] of ROLES.entries()) people[role] = await server.user(`person${index}x`);
});
afterAll(() => server.stop());

async function deal(fields) {
  const cards = ROLES.flatMap((role) => [
    [role === 'loan_officer' ? role : `${role}_name`, `Named ${role}`],
    [`${role}_email`, people[role].email],
    [`${role}_phone`, phoneOf(role)],
  ]);
  return agent.createContract({ ...Object.fromEntries(cards), ...fields });
}

/** The text of all that a person can fetch about a contract, logged in or by their link. */
async function allFor(role, contract_id) {
  const user = people[role];
  const text = async (path, headers) => {
    const response = await fetch(new URL(path, server.url), { headers });
    expect(response.status, path).toBe(200);
    return response.text();
  };
  const list = `role=${role === 'loan_officer' ? 'professional' : sideOf(role)}_email`;
  const paths = [
    `/contract?contract_id=${contract_id}`,
    `/contract/documents?contract_id=${contract_id}`,
    `/contracts?${list}`,
    `/contracts?${list}&q=named`,
    `/contracts/export?${list}`,
    '/search?q=named',
  ];
  const { person_id } = (await agent.readContract(contract_id)).people.find((each) => each.role === role);
  const link = (await agent.post('/contract/links', { contract_id, person_id })).body.url;
  const feed = (await user.get('/calendar')).body.url;
  const texts = await Promise.all([
    ...paths.map((path) => text(`/api${path}`, { authorization: user.tokens.IdToken })),
    ...[link, feed].map((url) => text(new URL(url).pathname)),
  ]);
  return texts.join('\n');
}

test.each(['buyer', 'seller', 'both', undefined])(
  'representing %s, buyers and sellers see only the names of the other side',
  async (side) => {
    const id = await deal({ side });
    for (const reader of ROLES) {
      const seen = await allFor(reader, id);
      const known = ROLES.filter((role) => seen.includes(people[role].email) || seen.includes(phoneOf(role)));
      const own = ROLES.filter(
        (role) => [reader, role].includes('loan_officer') || sideOf(role) === sideOf(reader),
      );
      expect(known, reader).toEqual(own);
      for (const role of ROLES) expect(seen).toContain(`Named ${role}`);

      // A search that finds the contract would confirm a guessed address.
      const finds = async (role) =>
        (await people[reader].get('/search', { q: people[role].email })).body.Items.length > 0;
      expect(await Promise.all(ROLES.map(finds))).toEqual(ROLES.map((role) => own.includes(role)));
    }
    expect((await agent.get('/search', { q: people.seller.email })).body.Items[0].matched).toEqual([
      { role: 'Seller', name: 'Named seller', email: people.seller.email },
    ]);
  },
);

test('what was for our side reaches nobody new when the agent comes to represent both', async () => {
  const contract_id = await deal({ side: 'buyer' });
  await documentsOf(server, agent, contract_id).upload('x', {
    name: 'Pre-approval.txt',
    audience: 'our-side',
  });
  const { steps, version } = await agent.readContract(contract_id);
  const added = [
    { step_id: 'gift', title: 'Gift letter', due_date: '2027-03-04', audience: 'our-side' },
    { step_id: 'cash', title: 'Short on cash', due_date: '2027-03-04' },
  ];
  await agent.put('/contract/steps', { contract_id, version, steps: [...steps, ...added] });
  await agent.editContract(contract_id, { side: 'both' });

  for (const role of ROLES) {
    const seen = await allFor(role, contract_id);
    expect(['Pre-approval', 'Gift letter', 'Short on cash'].filter((title) => seen.includes(title))).toEqual(
      sideOf(role) === 'buyer' ? ['Pre-approval', 'Gift letter'] : [],
    );
  }
});

test('the team can ask for exactly what the buyers or the sellers see, and nobody else can', async () => {
  const contract_id = await deal({ side: 'both' });
  for (const audience of ['team', 'buyers', 'sellers', 'our-side', 'everyone'])
    await documentsOf(server, agent, contract_id).upload(audience, { name: `${audience}.txt`, audience });
  await agent.editContract(contract_id, { steps: [{ step: 2, internal_note: 'Private' }] });
  const viewOf = (user, query) =>
    Promise.all(
      ['/contract', '/contract/documents'].map((path) => user.get(path, { contract_id, ...query })),
    );
  const bodies = (replies) => replies.map(({ body }) => body);

  for (const role of ['buyer', 'seller'])
    expect(bodies(await viewOf(agent, { view_as: `${role}s` }))).toEqual(bodies(await viewOf(people[role])));
  const [record, documents] = bodies(await viewOf(agent, { view_as: 'everyone' }));
  expect(record).toMatchObject({
    buyer_email: null,
    seller_phone: null,
    loan_officer_email: people.loan_officer.email,
  });
  expect(documents.Items.map(({ name }) => name)).toEqual(['everyone.txt']);
  expect((await viewOf(people.buyer, { view_as: 'sellers' })).map(({ status }) => status)).toEqual([
    403, 403,
  ]);
});

test('a new version reaches no more people than its uploader saw, whatever a colleague did meanwhile', async () => {
  const contract_id = await deal({ side: 'buyer' });
  const documents = documentsOf(server, agent, contract_id);
  const { document_id } = await documents.upload('First', { audience: 'everyone' });
  const audienceAfter = async (content, at_most) => {
    await documents.upload(content, { document_id, at_most });
    return (await documents.list()).Items[0].audience;
  };
  expect(await audienceAfter('Second', 'buyers')).toBe('buyers');
  expect(await audienceAfter('Third', 'everyone')).toBe('buyers');
});
