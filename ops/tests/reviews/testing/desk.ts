import { afterAll, beforeAll, expect } from 'vitest';
import { documentsOf } from '#ops/testing/documents.ts';
import { startProduct } from '#ops/testing/product.ts';

/** Wednesday, two days after the sample contract's acceptance, at 8:00 in Phoenix. */
export const START = '2027-03-03T15:00:00.000Z';

export const OFFER = { item_id: 'offer', name: 'Purchase contract' };

const ROLES = ['agent', 'coordinator', 'broker', 'partner'];

/** Gives a test file the product, and a way to make offices in it. Each office starts the clock again. */
export function useDesk() {
  let ahead = Date.parse(START) - Date.now();
  const desk = {
    server: undefined,

    /** An agent, their coordinator, and two brokers: `broker` and `partner`. */
    async office(items = undefined) {
      const { server } = desk;
      ahead = Date.parse(START) - Date.now();
      const users = await Promise.all(ROLES.map((role) => server.user(role)));
      const office = Object.fromEntries(ROLES.map((role, index) => [role, users[index]]));
      const { agent, coordinator, broker, partner } = office;
      const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
      for (const [member, role] of [
        [agent, 'agent'],
        [partner, 'broker'],
      ]) {
        await broker.post('/brokerage/invite', { email: member.email, role });
        await member.post('/brokerage/join', { brokerage_id });
      }
      await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
      if (items) expect((await broker.put('/brokerage/checklist', { items })).status).toBe(200);

      return Object.assign(office, {
        brokerage_id,
        file: async (fields = {}) =>
          fileOf(server, office, await office.agent.createContract({ side: 'buyer', ...fields })),
        queue: async (query?) => (await office.broker.get('/brokerage/queue', query)).body,
        wanted: async (user = office.agent) => (await user.get('/wanted-documents')).body.Items,
        async moveTo(instant) {
          ahead = Date.parse(instant) - Date.now();
          for (const role of ROLES) office[role] = await server.signIn(office[role].email);
        },
      });
    },
  };
  beforeAll(async () => {
    desk.server = await startProduct({ clock: () => new Date(Date.now() + ahead).toISOString() });
  });
  afterAll(() => desk.server.stop());
  return desk;
}

function fileOf(server, office, contract_id) {
  const as = (user) => documentsOf(server, user, contract_id);
  const checklist = async (query = {}) =>
    (await office.broker.get('/contract/checklist', { contract_id, ...query })).body;
  const rule = (route, body, by = office.broker) => by.post(`/contract/${route}`, { contract_id, ...body });
  return {
    contract_id,
    as,
    checklist,
    rule,
    /** Gives the document's id. */
    async upload(query = {}, content = `Made up ${Math.random()}`) {
      const { status, document_id, error } = await as(office.agent).upload(content, query);
      expect(status, error).toBeLessThan(300);
      return document_id;
    },
    states: async () =>
      Object.fromEntries((await checklist()).Items.map((item) => [item.item_id, item.state])),
    approve: (document_id, more = {}, by?) =>
      rule('document/review', { document_id, version: 1, decision: 'approved', ...more }, by),
    sendBack: (document_id, more = {}, by?) =>
      rule(
        'document/review',
        { document_id, version: 1, decision: 'returned', note: 'Page 9 lacks initials', ...more },
        by,
      ),
    edit: (fields) => office.agent.editContract(contract_id, fields),
    read: () => office.agent.readContract(contract_id),
    close: (completed_on) =>
      office.agent.editContract(contract_id, {
        steps: [{ step_id: 'closing', status: 'Completed', completed_on }],
      }),
    history: async () => (await office.broker.get('/contract/history', { contract_id })).body.Items,
  };
}
