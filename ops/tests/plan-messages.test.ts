import { afterAll, beforeAll, expect, test } from 'vitest';
import { BUILT_IN_TEMPLATES } from '#domain/messages/templates/built-in.ts';
import { startProduct } from '../testing/product.ts';

let server;
let agent;
let standard;
const plans = async () => (await agent.get('/plans')).body.Items;
const read = async ({ plan_id }) => (await plans()).find(({ id }) => id === plan_id);
const save = async (more) =>
  (await agent.post('/plan', { name: 'Ours', steps: standard.steps, ...more })).body;

beforeAll(async () => {
  server = await startProduct();
  agent = await server.user('agent');
  standard = await read({ plan_id: 'default' });
});
afterAll(() => server.stop());

const ASK = { id: 'ask', template: 'status-request', step: 'walkthrough', when: 'before', days: 3 };
const without = (id) => standard.steps.filter((step) => step.id !== id);

test('every built-in plan has messages, on steps and of templates that exist', async () => {
  for (const { id, steps, messages } of (await plans()).filter(({ owner }) => !owner)) {
    const templates = messages.map(({ template }) => template);
    expect(templates, id).toEqual(
      expect.arrayContaining(['earnest-money-reminder', 'step-completed', 'closing-week', 'congratulations']),
    );
    expect(BUILT_IN_TEMPLATES.map((each) => each.id)).toEqual(expect.arrayContaining(templates));
    expect(steps.map((step) => step.id)).toEqual(expect.arrayContaining(messages.map(({ step }) => step)));
  }
});

test('a plan that never named its messages has the usual ones, and sending them back changes nothing', async () => {
  const saved = await save();
  const listed = await read(saved);
  expect(listed.messages).toEqual(standard.messages);
  expect(await save({ ...listed, ...saved })).toEqual(saved);
});

test('messages stay through an edit that does not name them, none stays none, and each version keeps its own', async () => {
  const first = await save({ messages: [ASK] });
  const second = await save({ ...first, name: 'Renamed' });
  expect((await read(second)).messages).toEqual([ASK]);
  await save({ ...(await save({ ...second, messages: [] })), name: 'Renamed again' });
  const { messagesByVersion } = await server.product.deps.plans.load(first.plan_id);
  expect([...messagesByVersion.values()]).toEqual([[ASK], [ASK], [], []]);
});

test('a program that knows nothing of messages can remove a step that has one', async () => {
  const copy = await read(await save({ ...standard, version: undefined, steps: without('earnest-money') }));
  expect(copy.messages).toEqual(standard.messages.filter(({ step }) => step !== 'earnest-money'));
  for (const sentBack of [{}, { messages: [ASK] }]) {
    const edited = await save({
      ...(await save({ messages: [ASK] })),
      ...sentBack,
      steps: without('walkthrough'),
    });
    expect((await read(edited)).messages).toEqual([]);
  }
});

test.each([
  [[{ ...ASK, step: 'misspelt' }], 'messages.0.step'],
  [[{ ...ASK, when: 'completed' }], 'messages.0.days'],
  [[{ ...ASK, days: 61 }], 'messages.0.days'],
  [[ASK, { ...ASK, days: 1 }], 'messages.1.id'],
  [[ASK, { ...ASK, id: 'again' }], 'messages.1.template'],
])('%j is refused at %s', async (messages, field) => {
  expect(Object.keys((await save({ messages })).fields)).toEqual([field]);
});
