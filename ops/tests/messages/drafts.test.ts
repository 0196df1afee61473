import { expect, test } from 'vitest';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import { uniqueEmail } from '#ops/testing/product.ts';
import { smtpReply } from '#workers/outbox/testing/smtp-server.ts';
import { draftsOf, messageOf } from './testing/drafts.ts';
import { useOffice } from './testing/office.ts';

const office = useOffice();
const { deliver, mailTo } = office;

async function newDeal(fields?) {
  const deal = await office.newDeal(fields);
  return { ...deal, ...draftsOf(office, deal.contract_id) };
}

test('a completed step brings the whole team a draft, which goes when it is reopened and is sent only once', async () => {
  const { agent, coordinator } = office;
  const { buyer, setStep, listed } = await newDeal();
  expect(await listed()).toEqual([]);
  await setStep('inspection', 'Completed');
  const [draft] = await listed();
  expect(draft).toMatchObject({
    template_id: 'step-completed',
    step: { step_id: 'inspection', when: 'completed', date: '2027-03-03' },
    readers: [{ email: buyer.email, no_mail: null }],
    problem: null,
    sends_itself: null,
  });
  expect(await listed({}, coordinator)).toEqual([draft]);

  await setStep('inspection', 'In-progress');
  expect(await listed()).toEqual([]);
  for (const route of ['/contract/message', '/contract/message/copy'])
    expect(await agent.post(route, messageOf(draft))).toMatchObject({
      status: 409,
      body: { error: expect.stringContaining('no longer needed') },
    });

  await setStep('inspection', 'Completed');
  const replies = await Promise.all(
    [agent, coordinator].map((by) => by.post('/contract/message', messageOf(draft))),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409]);
  for (const status of ['In-progress', 'Completed']) await setStep('inspection', status);
  await deliver();
  expect([await listed(), mailTo(buyer.email).length]).toEqual([[], 1]);
});

test('a double click on a draft is answered twice as sent, and goes once', async () => {
  const { buyer, setStep, listed } = await newDeal();
  await setStep('inspection', 'Completed');
  const body = messageOf((await listed())[0]);
  const send = () => office.agent.post('/contract/message', body, { 'Idempotency-Key': 'one' });
  const replies = [...(await Promise.all([send(), send()])), await send()];
  await deliver();
  expect([replies.map(({ status }) => status), mailTo(buyer.email).length]).toEqual([[201, 201, 201], 1]);
});

test('a discarded draft is in History, and nobody can send it afterwards', async () => {
  const { agent, coordinator } = office;
  const { contract_id, setStep, listed, history } = await newDeal();
  await setStep('inspection', 'Completed');
  const [draft] = await listed();
  const discard = (draft_id) => coordinator.post('/contract/draft/discard', { contract_id, draft_id });
  expect((await discard('made up')).status).toBe(409);
  expect([(await discard(draft.draft_id)).status, (await discard(draft.draft_id)).status]).toEqual([
    200, 200,
  ]);
  expect(await listed()).toEqual([]);
  expect(JSON.stringify(await history()).match(/Step completed/g)).toHaveLength(1);
  expect((await agent.post('/contract/message', messageOf(draft))).body.error).toBe(
    `This draft was already discarded by ${coordinator.email}`,
  );
});

test('someone just removed has no drafts, and cannot act on one that they had open', async () => {
  const { agent, coordinator } = office;
  const { contract_id, setStep, listed } = await newDeal();
  await setStep('inspection', 'Completed');
  const [draft] = await listed({ agent: agent.email }, coordinator);
  await office.setTeam([]);
  const replies = [
    await coordinator.get('/drafts', { agent: agent.email }),
    await coordinator.get('/contract/drafts', { contract_id }),
    await coordinator.post('/contract/message', messageOf(draft)),
    await coordinator.post('/contract/draft/discard', { contract_id, draft_id: draft.draft_id }),
  ];
  expect(replies.map(({ status }) => status)).toEqual([403, 403, 403, 403]);
  expect([await listed({}, coordinator), await listed({ kind: 'weekly' }, coordinator)]).toEqual([[], []]);
  await office.setTeam([coordinator.email]);
});

test('a draft is settled by its template written by hand to its reader, but not to someone else', async () => {
  const { buyer, lender, send, setStep, listed } = await newDeal();
  for (const step of ['inspection', 'appraisal']) await setStep(step, 'Completed');
  const about = (step_id) => ({ template_id: 'step-completed', step_id });
  await send([buyer], about('inspection'));
  await send([lender], about('appraisal'));
  await send([buyer], { template_id: 'weekly-update' });
  expect(await listed()).toMatchObject([{ step: { step_id: 'appraisal' } }]);
  expect(await listed({ kind: 'weekly' })).toMatchObject([{ outcome: { how: 'sent' } }]);
  expect((await send([buyer], about('inspection'))).status).toBe(201);
});

test('a draft that reached nobody waits again, for review', async () => {
  const { agent, smtp } = office;
  const { buyer, setStep, listed } = await newDeal();
  await setStep('inspection', 'Completed');
  const both = async () => [...(await listed()), ...(await listed({ kind: 'weekly' }))];
  async function sendBoth() {
    for (const draft of await both())
      expect((await agent.post('/contract/message', messageOf(draft))).status).toBe(201);
    await deliver();
  }
  smtp.onRecipient = (address) => address === buyer.email && Promise.reject(smtpReply(550, 'Mailbox locked'));
  await sendBoth();
  smtp.onRecipient = undefined;
  const waiting = { outcome: null, caution: 'The last try to send it failed' };
  expect(await both()).toMatchObject([waiting, waiting]);
  await sendBoth();
  expect(await both()).toMatchObject([{ kind: 'weekly', outcome: { how: 'sent' } }]);
  expect(mailTo(buyer.email)).toHaveLength(2);
});

test('a queued draft is withheld once its step is reopened', async () => {
  const { buyer, setStep, listed, failures } = await newDeal();
  await setStep('inspection', 'Completed');
  await office.coordinator.post('/contract/message', messageOf((await listed())[0]));
  await setStep('inspection', 'In-progress');
  await deliver();
  expect(mailTo(buyer.email)).toEqual([]);
  expect(await failures()).toMatchObject([{ reason: expect.stringContaining('no longer needed') }]);
});

test('a contract keeps the messages of the version of the plan that it was made on', async () => {
  const { agent } = office;
  const { steps } = DEFAULT_PLAN;
  const attach = (template) => [{ id: 'one', template, step: 'inspection', when: 'before', days: 10 }];
  const { body: first } = await agent.post('/plan', {
    name: 'Ours',
    steps,
    messages: attach('status-request'),
  });
  const early = await newDeal({ plan: first.plan_id });
  await agent.post('/plan', {
    plan_id: first.plan_id,
    name: 'Ours',
    steps,
    messages: attach('weekly-update'),
  });
  const late = await newDeal({ plan: first.plan_id });
  expect(await early.listed()).toMatchObject([{ template_id: 'status-request' }]);
  expect(await late.listed()).toMatchObject([{ template_id: 'weekly-update' }]);
});

test('the list is paged without a gap or a repeat', async () => {
  const { setStep } = await newDeal();
  for (const step of ['earnest-money', 'inspection', 'appraisal']) await setStep(step, 'Completed');
  const { Items: all } = (await office.agent.get('/drafts')).body;
  const paged = [];
  for (let cursor = ''; cursor !== null; ) {
    const { body } = await office.agent.get('/drafts', { limit: 2, ...(cursor && { cursor }) });
    paged.push(...body.Items);
    cursor = body.next;
  }
  expect(all.length).toBeGreaterThan(2);
  expect(paged).toEqual(all);
});

test('someone introduced or invited is not offered again, unless their address changed or their copy failed', async () => {
  const { agent, smtp } = office;
  const { contract_id, buyer, seller, lender, introductions } = await newDeal();
  const waiting = async () => (await introductions()).filter(({ outcome }) => !outcome);
  const drafts = await waiting();
  expect(drafts.map(({ template_id }) => template_id)).toEqual([
    'buyer-introduction',
    'invitation',
    'lender-introduction',
  ]);

  smtp.onRecipient = (address) => {
    if (address === lender.email) throw smtpReply(550, 'No such mailbox');
  };
  for (const draft of [drafts[0], drafts[2]]) await agent.post('/contract/message', messageOf(draft));
  await agent.post('/contract/links/invite', { contract_id, person_id: seller.person_id });
  expect(await waiting()).toEqual([]);
  await deliver();
  smtp.onRecipient = undefined;
  expect(await waiting()).toMatchObject([{ readers: [{ email: lender.email }] }]);

  const email = uniqueEmail('corrected');
  await agent.editContract(contract_id, { buyer_email: email });
  for (const draft of await waiting())
    expect((await agent.post('/contract/message', messageOf(draft))).status).toBe(201);
  await deliver();
  expect([buyer.email, email, seller.email, lender.email].map((to) => mailTo(to).length)).toEqual([
    1, 1, 1, 1,
  ]);
  expect(await waiting()).toEqual([]);
});

test("a weekly update goes to an open file's own clients once a week, and then says who sent it", async () => {
  const { buyer, listed, setStep } = await newDeal();
  const weekly = () => listed({ kind: 'weekly' });
  const [draft] = await weekly();
  expect(draft).toMatchObject({ readers: [{ email: buyer.email }], outcome: null, caution: null });
  await office.coordinator.post('/contract/message', messageOf(draft));
  await office.moveTo('2027-03-08T06:30:00Z');
  expect(await weekly()).toMatchObject([{ outcome: { how: 'sent', by: { name: 'Toni Vega' } } }]);
  expect((await office.agent.post('/contract/message', messageOf(draft))).status).toBe(409);

  await office.moveTo('2027-03-08T07:00:00Z');
  expect(await weekly()).toMatchObject([{ outcome: null, caution: null }]);
  await setStep('closing', 'Completed');
  expect(await weekly()).toEqual([]);
});
