// Every route of a contract, on a finished file whose agent has left its brokerage.
import { beforeAll, describe, expect, test } from 'vitest';
import { useExamples } from './testing/examples.ts';
import { useKeys } from './testing/keys.ts';
import { useOffice } from './testing/office.ts';
import { textOf } from './testing/send.ts';
import { EDIT, WHO_MAY } from './testing/who-may.ts';

const office = useOffice();
const { people } = office;
const { example } = useExamples(office);
const keysOf = useKeys(office);

const WHY = /file is read-only because its agent has left Sample Realty\. .*ask a broker there/;

const ofTheAgent = Object.entries(WHO_MAY)
  .filter(([, row]) => (row.may ?? row).includes('agent'))
  .map(([route]) => route);
/** `POST /contract/read` names no contract, and `POST /contract` has a test of its own. */
const WRITES = ofTheAgent.filter((route) =>
  /^(?!GET|POST \/contract$|POST \/contract\/read$)\w+ \/contract/.test(route),
);
/** Links and drafts serve only to write. */
const READS = ofTheAgent.filter((route) => /^GET \/contract(?!s|\/links|\/drafts)[^?]*$/.test(route));

const CLOSED_TO_KEYS = ['POST /contract/links', 'POST /contract/links/invite', 'POST /contract/message/copy'];

const idOf = ({ body, query }) => query?.contract_id ?? body.contract_id ?? body.contract_ids[0];
const as = (who, route, body) => office.must(people[who], route, { body });
const leave = () => as('agent', 'POST /brokerage/leave', { brokerage_id: office.brokerage_id });
const cancel = (contract_id) =>
  as('agent', 'POST /contract/cancel', { contract_id, reason: 'inspection', earnest_money: 'buyer' });
const edit = (who, contract_id) => people[who].patch('/contract', { contract_id, city: `City of ${who}` });

async function close(id) {
  const { steps } = await office.read(id);
  await people.agent.editContract(id, {
    steps: steps.map(({ step_id }) => ({ step_id, status: 'Completed' })),
  });
  expect((await office.read(id)).contract_status).toBe('Closed');
}

describe('after the agent has left', () => {
  const requests = {};
  let deal;
  let key;

  beforeAll(async () => {
    deal = await office.newDeal();
    for (const route of [...WRITES, ...READS]) requests[route] = await example(route, deal);
    key = (await keysOf(people.agent)).personalWrite;
    const [deleted, cancelled] = ['restore', 'reinstate'].map((to) => idOf(requests[`POST /contract/${to}`]));
    await as('agent', 'POST /contract/restore', { contract_id: deleted });
    for (const id of new Set(Object.values(requests).map(idOf)))
      if (id !== cancelled) await (id === deal ? close(id) : cancel(id));
    await as('agent', 'PATCH /contract/archive', { contract_id: deleted });
    await leave();
    return () => office.admit(people.agent);
  }, 120_000);

  test.each(WRITES)('%s is refused with the reason, and changes nothing', async (route) => {
    const before = await office.fingerprint();
    const callers = EDIT.map((who) => people[who]);
    for (const by of CLOSED_TO_KEYS.includes(route) ? callers : [...callers, key]) {
      const reply = await office.send(route, { ...requests[route], by });
      expect(textOf(reply), by.email).toMatch(WHY);
      expect(reply.status).toBe(route === 'POST /contracts/client-reminders' ? 200 : 403);
    }
    expect(await office.fingerprint()).toEqual(before);
  });

  test('the file cannot be submitted again with other terms', async () => {
    const { body } = await example('POST /contract');
    const reply = await people.creator.post('/contract', { ...body, contract_id: deal, city: 'Mesa' });
    expect([reply.status, JSON.stringify(reply.body)]).toEqual([403, expect.stringMatching(WHY)]);
  });

  test.each(READS)('%s still answers the team', async (route) => {
    for (const who of EDIT)
      expect((await office.send(route, { ...requests[route], by: people[who] })).status, who).toBe(200);
  });

  test('the record tells the team why, and nobody else', async () => {
    for (const who of EDIT)
      expect(await people[who].readContract(deal)).toMatchObject({
        rights: ['view', 'internal'],
        read_only_reason: expect.stringMatching(WHY),
      });
    for (const who of ['broker', 'buyer'])
      expect(await people[who].readContract(deal)).not.toHaveProperty('read_only_reason');
  });

  test("the team's history and exports keep its to-dos, and the broker's still lack them", async () => {
    for (const route of ['GET /contract/history', 'GET /contract/history/export', 'GET /events']) {
      const query = { 'GET /contract/history/export': { format: 'csv' } }[route] ?? { limit: 1000 };
      const ofDeal = route === 'GET /events' ? query : { ...query, contract_id: deal };
      const read = async (who) => textOf(await office.send(route, { by: people[who], query: ofDeal }));
      expect(await read('coordinator'), route).toMatch(/For editors/);
      expect(await read('broker'), route).not.toMatch(/For editors/);
    }
  });

  test('a broker can still review and restore', async () => {
    const { version } = await office.read(deal);
    await as('broker', 'POST /contract/review', { contract_id: deal, version });
    await as('broker', 'POST /contract/restore', requests['POST /contract/restore'].body);
  });
});

test('a leaver can finish an open file, which then is read-only until they rejoin', async () => {
  const id = await office.newDeal();
  await leave();
  expect((await people.agent.patch('/contract/archive', { contract_id: id })).status).toBe(403);
  await close(id);
  expect((await edit('agent', id)).status).toBe(403);
  await office.invite(people.agent);
  expect((await edit('agent', id)).status).toBe(403);
  await office.admit(people.agent);
  for (const who of EDIT) expect((await edit(who, id)).status, who).toBe(200);
  expect((await people.agent.post('/contract/preview', { contract_id: id, city: 'Mesa' })).status).toBe(200);
  for (const route of ['POST /contract/message', 'POST /contract/links'])
    expect((await office.send(route, await example(route, id))).status, route).toBeLessThan(300);
});

test('a release gives editing back to the leaver, and a reassignment gives it to the new agent', async () => {
  const [released, reassigned] = [await office.newDeal(), await office.newDeal()];
  for (const id of [released, reassigned]) await cancel(id);
  await leave();
  await as('broker', 'POST /contract/release', { contract_id: released });
  await as('broker', 'POST /contract/reassign', {
    contract_id: reassigned,
    agent_email: people.colleague.email,
  });
  for (const who of EDIT) expect((await edit(who, released)).status, who).toBe(200);
  expect((await edit('colleague', reassigned)).status).toBe(200);
  expect((await edit('agent', reassigned)).status).toBe(403);
  await office.admit(people.agent);
});

test("a returned document opens a leaver's file, until it is replaced", async () => {
  const contract_id = await office.newDeal();
  const returning = await example('POST /contract/document/review', contract_id);
  await cancel(contract_id);
  await leave();
  const upload = await example('POST /contract/document', contract_id);
  const query = { ...upload.query, document_id: returning.body.document_id };
  const replace = () => office.send('POST /contract/document', { ...upload, query, by: people.agent });
  expect((await replace()).status).toBe(403);
  await office.send('POST /contract/document/review', returning);
  expect((await replace()).status).toBeLessThan(300);
  expect((await edit('agent', contract_id)).status).toBe(403);
  await office.admit(people.agent);
});

test("a broker's request opens a leaver's file and puts it on their lists, until it is settled", async () => {
  await as('broker', 'PUT /brokerage/checklist', { items: [{ item_id: 'contract', name: 'Contract' }] });
  // It closes today, so its missing documents are due.
  const contract_id = await office.newDeal({ closing_date: office.clock().slice(0, 10) });
  await office.send('POST /contract/todo', await example('POST /contract/todo', contract_id));
  await example('GET /messages/failures', contract_id);
  await close(contract_id);
  async function state() {
    await office.fingerprint();
    const paths = ['/todos', '/wanted-documents', '/messages/failures'];
    const lists = await Promise.all(paths.map((path) => office.must(people.agent, `GET ${path}`)));
    const listed = lists.map(({ Items }) => Items.some((item) => item.contract_id === contract_id));
    return { listed, edit: (await edit('agent', contract_id)).status };
  }
  const [open, readOnly] = [
    { listed: [true, true, true], edit: 200 },
    { listed: [false, false, false], edit: 403 },
  ];
  expect(await state()).toEqual(open);
  await leave();
  expect(await state()).toEqual(readOnly);

  await as('broker', 'POST /contract/checklist/request', { contract_id, name: 'Release', reason: 'Owed' });
  expect(await state()).toEqual(open);
  const { Items } = await office.must(people.broker, 'GET /contract/checklist', { query: { contract_id } });
  const { item_id } = Items.find(({ name }) => name === 'Release');
  await as('broker', 'POST /contract/checklist/waive', { contract_id, item_id, reason: 'Found it' });
  expect(await state()).toEqual(readOnly);

  await office.admit(people.agent);
  expect(await state()).toEqual(open);
});
