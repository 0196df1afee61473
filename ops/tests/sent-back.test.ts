// What a program sends is stored or refused, and what it has read can be sent back whole.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { callIdentity } from '#command-api/identity/testing/served.ts';
import { SAMPLE_CONTRACT } from '../testing/client.ts';
import { startProduct } from '../testing/product.ts';

let app;
let agent;
beforeAll(async () => {
  app = await startProduct();
  agent = await app.user('agent');
});
afterAll(() => app.stop());

const newRecord = async (fields = {}, by = agent) => by.readContract(await by.createContract(fields));

const withStep = (record, id, changes) =>
  record.steps.map((step) => (step.step_id === id ? { ...step, ...changes } : step));

function expectRefusal({ status, body }, field) {
  expect({ status, fields: Object.keys(body.fields ?? {}) }).toEqual({ status: 400, fields: [field] });
  expect(body.error).toContain(field);
}

test('a name in another spelling is refused, with the right one', async () => {
  const { contract_id } = await newRecord();
  const { body } = await agent.patch('/contract', { contract_id, closingDate: '2027-04-16', saleprice: 5 });
  expect(body.fields).toEqual({
    closingDate: 'There is no field named closingDate. Did you mean closing_date?',
    saleprice: 'There is no field named saleprice. Did you mean sale_price?',
  });
});

test('a misspelt dry run imports nothing', async () => {
  const importer = await app.user('importer');
  const file =
    'Address,City,State,Zip,Acceptance date,Closing date\n1 Elm St,Mesa,AZ,85201,2027-03-01,2027-04-09';
  expectRefusal(await importer.post('/import?dryrun=true', file, { 'content-type': 'text/csv' }), 'dryrun');
  expect((await importer.get('/contracts')).body.Items).toEqual([]);
});

describe('a change that the route will not make', () => {
  test.each([
    ['client_reminders', () => ({ client_reminders: false })],
    ['contract_status', () => ({ contract_status: 'Closed' })],
    ['agent_email', () => ({ agent_email: 'other@example.com' })],
    ['financing', () => ({ financing: 'cash' })],
    ['people', ({ people }) => ({ people: people.map((person) => ({ ...person, name: 'Other' })) })],
    ['steps.3.audience', (record) => ({ steps: withStep(record, 'inspection', { audience: 'team' }) })],
    ['steps.3.title', (record) => ({ steps: withStep(record, 'inspection', { title: 'Other' }) })],
    ['steps.3.step', (record) => ({ steps: withStep(record, 'inspection', { step: 2 }) })],
    ['steps.0.completed_on', ({ steps }) => ({ steps: [{ ...steps[0], completed_on: null }] })],
    ['steps.0.due_date', () => ({ steps: [{ step: 13, due_date: '2027-04-20' }] })],
  ])('%s is refused by an edit and by its preview', async (field, changesTo) => {
    const record = await newRecord({ buyer_name: 'Bea' });
    const body = { ...record, city: 'Mesa', ...changesTo(record) };
    expectRefusal(await agent.post('/contract/preview', body), field);
    expectRefusal(await agent.patch('/contract', body), field);
    expect(await agent.readContract(record.contract_id)).toEqual(record);
  });

  test.each([{ due_date: '2027-03-20' }, { role: 'closing' }, { status: 'Completed' }, { comments: 'Late' }])(
    '%o is refused in a list of steps',
    async (changes) => {
      const record = await newRecord();
      const reply = await agent.put('/contract/steps', {
        ...record,
        steps: withStep(record, 'inspection', changes),
      });
      expectRefusal(reply, `steps.3.${Object.keys(changes)[0]}`);
    },
  );

  test('a side for someone who is not on the team is refused', async () => {
    const reply = await agent.patch('/sub-users', {
      subscription_users: [],
      sides: { 'x@example.com': 'buyer' },
    });
    expect(reply.body.fields).toHaveProperty(['sides.x@example.com']);
  });
});

describe('a record sent back whole', () => {
  test('is accepted however stale, and undoes nothing', async () => {
    const owner = await app.user('owner');
    const stale = await newRecord({ buyer_name: 'Bea', state: 'TX', zipcode: '78701' }, owner);
    const { contract_id } = stale;
    await owner.editContract(contract_id, { buyer_name: 'Beatrice', closing_date: '2027-04-16' });
    await owner.post('/contracts/client-reminders', { contract_ids: [contract_id], on: false });
    const latest = await owner.readContract(contract_id);
    const steps = latest.steps.map((step) => ({ ...step, title: `${step.title}!` }));
    expect((await owner.put('/contract/steps', { ...latest, steps })).status).toBe(200);
    await callIdentity(`${app.url}/identity/`, 'UpdateUserAttributes', {
      AccessToken: owner.tokens.AccessToken,
      UserAttributes: [{ Name: 'name', Value: 'Sam Renamed' }],
    });
    const renamed = await app.signIn(owner.email);

    expect((await renamed.patch('/contract', { ...stale, sale_price: 5 })).body).not.toHaveProperty('error');
    expect(await renamed.readContract(contract_id)).toMatchObject({
      sale_price: 5,
      agent_name: 'Sam Renamed',
      buyer_name: 'Beatrice',
      closing_date: '2027-04-16',
      client_reminders: false,
    });
  });

  test('can be sent twice without its version', async () => {
    const { version: _, ...record } = await newRecord();
    const steps = withStep(record, 'inspection', { status: 'Completed', due_date: '2027-03-12' });
    for (const sale_price of [1, 2])
      expect(
        (await agent.patch('/contract', { ...record, steps, buyer_name: 'Bea', sale_price })).status,
      ).toBe(200);
  });

  test('makes a copy when it is posted under a new id', async () => {
    const record = await newRecord({ buyer_name: 'Bea' });
    const copy = await newRecord({ ...record, contract_id: null, apartment: '2' });
    expect(copy).toMatchObject({ buyer_name: 'Bea', apartment: '2', steps: record.steps });
  });

  test('is accepted for a team, reminder settings and a plan', async () => {
    const [team] = (await agent.get('/sub-users')).body.Items;
    const settings = (await agent.get('/reminders/settings')).body;
    const { plan_id } = (
      await agent.post('/plan', { name: 'Ours', steps: (await agent.get('/plans')).body.Items[0].steps })
    ).body;
    const plan = (await agent.get('/plans')).body.Items.find(({ id }) => id === plan_id);
    const replies = [
      await agent.patch('/sub-users', { ...team, subscription_users: ['casey@example.com'] }),
      await agent.patch('/reminders/settings', { ...settings, enabled: false }),
      await agent.post('/plan', { ...plan, plan_id, name: 'Renamed' }),
    ];
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 200]);
  });
});

test("the specification's requests are accepted, and the steps that it creates are stored", async () => {
  const steps = (await newRecord()).steps.map(({ step, title, due_date, status, comments }) => ({
    step,
    title,
    due_date,
    status,
    comments: step === 2 ? 'Wired' : comments,
  }));
  const by = { email: agent.email, createdBy: agent.email, updatedBy: agent.email };
  const body = { ...SAMPLE_CONTRACT, ...by, contract_id: crypto.randomUUID(), country: 'US', steps };
  const { contract_id } = body;
  expect((await agent.post('/contract', { ...body, contract_status: 'Pending' })).status).toBe(201);
  expect((await agent.readContract(contract_id)).steps[1].comments).toBe('Wired');

  const closing_date = '2027-04-16';
  const done = steps.map((step) => ({
    ...step,
    status: 'Completed',
    ...(step.step > 11 && { due_date: closing_date }),
  }));
  const closed = await agent.patch('/contract', {
    ...body,
    closing_date,
    steps: done,
    contract_status: 'Closed',
  });
  expect(closed.status).toBe(200);
  expect(await agent.readContract(contract_id)).toMatchObject({ contract_status: 'Closed', closing_date });
  const archived = await agent.patch('/contract/archive', {
    contract_id,
    updatedBy: agent.email,
    contract_archive_notes: '',
  });
  expect(archived.status).toBe(200);
});

describe('a date that a record gives twice, changed without a version', () => {
  const [CLOSING, ACCEPTANCE] = ['closing_date', 'contract_acceptance_date'];
  const NEW = { [CLOSING]: '2027-04-16', [ACCEPTANCE]: '2027-02-26' };
  const SHAPES = {
    whole: ({ version: _, ...record }) => record,
    bare: (record) => ({
      contract_id: record.contract_id,
      [CLOSING]: record[CLOSING],
      [ACCEPTANCE]: record[ACCEPTANCE],
      steps: record.steps.map(({ step, title, due_date, status }) => ({ step, title, due_date, status })),
    }),
  };
  /** Changes the field, or else the due dates of the steps with these numbers. */
  const moved = (body, field, numbers, date) =>
    numbers.length === 0
      ? { ...body, [field]: date }
      : {
          ...body,
          steps: body.steps.map((step) => (numbers.includes(step.step) ? { ...step, due_date: date } : step)),
        };

  // A 400 is for a body that is also what a move back to the earlier date would send.
  test.each([
    ['bare', CLOSING, [], 400],
    ['bare', CLOSING, [12], 200],
    ['bare', CLOSING, [12, 13], 400],
    ['bare', ACCEPTANCE, [], 400],
    ['bare', ACCEPTANCE, [1], 400],
    ['whole', CLOSING, [], 200],
    ['whole', CLOSING, [12], 200],
    ['whole', CLOSING, [12, 13], 200],
    ['whole', ACCEPTANCE, [], 200],
    ['whole', ACCEPTANCE, [1], 200],
  ])(
    'a %s record moves %s by steps %j, and a repeat gives %i and changes nothing',
    async (shape, field, numbers, status) => {
      const record = await newRecord();
      const read = () => agent.readContract(record.contract_id);
      const body = moved(SHAPES[shape](record), field, numbers, NEW[field]);
      expect((await agent.patch('/contract', body)).status).toBe(200);
      const first = await read();
      expect(first[field]).toBe(NEW[field]);
      for (const _ of [1, 2]) {
        const repeat = await agent.patch('/contract', body);
        expect(repeat.status, repeat.body.error).toBe(status);
        if (status === 400)
          expect(Object.keys(repeat.body.fields).sort()).toEqual([
            field,
            expect.stringMatching(/^steps\.\d+\.due_date$/),
          ]);
        expect(await read()).toEqual(first);
      }
      if (status === 400) return;
      const back = await agent.patch('/contract', moved(SHAPES[shape](first), field, numbers, record[field]));
      expect([back.status, (await read())[field]]).toEqual([200, record[field]]);
    },
  );
});
