import { expect, test } from 'vitest';
import { draftsOf, turnOn } from './testing/drafts.ts';
import { useOffice } from './testing/office.ts';

const office = useOffice();
const { mailTo } = office;
const TEMPLATE = 'step-completed';

async function newDeal(fields?) {
  const deal = await office.newDeal(fields);
  return { ...deal, ...draftsOf(office, deal.contract_id) };
}

/** Three workers look at once, some minutes from now. */
async function workAfter(minutes) {
  await office.moveTo(new Date(Date.now() + office.ahead + minutes * 60_000).toISOString());
  const job = office.app.product.jobs.find(({ name }) => name === 'automatic drafts');
  await Promise.all([1, 2, 3].map(() => job.run(new AbortController().signal)));
  await office.deliver();
}

const switchOn = (isOn?) => turnOn(office.coordinator, office.agent.email, TEMPLATE, isOn);

test('nothing goes by default, nor the backlog once it is turned on', async () => {
  const { buyer, setStep, listed } = await newDeal();
  await setStep('inspection', 'Completed');
  await workAfter(20);
  expect(await listed()).toMatchObject([{ sends_itself: null, held: null }]);
  await switchOn();
  await workAfter(20);
  expect(await listed()).toMatchObject([
    { sends_itself: null, held: expect.stringContaining('already waiting') },
  ]);
  expect(mailTo(buyer.email)).toEqual([]);
});

test('a draft says that it will go, and goes once, in the name of whoever turned it on', async () => {
  const { buyer, setStep, listed, messages } = await newDeal();
  await setStep('inspection', 'Completed');
  expect(await listed()).toMatchObject([{ sends_itself: { by: { name: 'Toni Vega' }, date: '2027-03-03' } }]);
  await workAfter(14);
  expect(mailTo(buyer.email)).toEqual([]);
  await workAfter(2);
  await workAfter(2);
  expect(mailTo(buyer.email)).toMatchObject([{ subject: '4120 E Sample Rd: one more step is done' }]);
  expect(await messages()).toMatchObject([{ automatic: true, sender: { email: office.coordinator.email } }]);
  expect(await listed()).toEqual([]);
});

test('one that is undone, stopped or for a muted reader does not go', async () => {
  const [undone, stopped, muted] = [await newDeal(), await newDeal(), await newDeal()];
  await office.agent.post('/contracts/client-reminders', { contract_ids: [muted.contract_id], on: false });
  for (const { setStep } of [undone, stopped, muted]) await setStep('inspection', 'Completed');
  await workAfter(10);
  await undone.setStep('inspection', 'Not Started');
  const [{ contract_id, draft_id }] = await stopped.listed();
  await office.agent.post('/contract/draft/discard', { contract_id, draft_id });
  await workAfter(10);
  expect(await muted.listed()).toMatchObject([{ held: 'Client reminders are off for this contract' }]);
  await office.agent.post('/contracts/client-reminders', { contract_ids: [muted.contract_id], on: true });
  await workAfter(20);
  expect([undone, stopped, muted].flatMap(({ buyer }) => mailTo(buyer.email))).toEqual([]);
});

test('one that meets a daily limit stays, with the reason', async () => {
  const { buyer, send, setStep, listed } = await newDeal();
  for (let sent = 0; sent < 10; sent++) await send([buyer]);
  await setStep('inspection', 'Completed');
  await workAfter(16);
  expect(await listed()).toMatchObject([{ held: "Today's limit on messages has been reached" }]);
  expect(mailTo(buyer.email)).toHaveLength(10);
});

test('what gathered while its sender worked on the other side only is not released when they return', async () => {
  const { buyer, setStep, listed } = await newDeal();
  const { email } = office.coordinator;
  const limitTo = async (side) =>
    expect(
      (await office.agent.patch('/sub-users', { subscription_users: [email], sides: { [email]: side } }))
        .status,
    ).toBe(200);
  await limitTo('seller');
  await setStep('inspection', 'Completed');
  await workAfter(16);
  await limitTo('both');
  await workAfter(16);
  expect(await listed()).toMatchObject([{ held: expect.stringContaining('already waiting') }]);
  expect(mailTo(buyer.email)).toEqual([]);
});

test('nothing goes once it is turned off, or its sender is removed', async () => {
  const { buyer, setStep, listed } = await newDeal();
  await setStep('inspection', 'Completed');
  await switchOn(false);
  await workAfter(16);
  await switchOn();
  await workAfter(1);
  await setStep('appraisal', 'Completed');
  await office.setTeam([]);
  await workAfter(16);
  expect((await listed()).map(({ held }) => held)).toEqual(
    Array(2).fill('Automatic sending of this template is paused'),
  );
  expect(mailTo(buyer.email)).toEqual([]);
});
