// What goes on, and what waits, between the start of a release whose views changed and the end of their rebuild.
import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { enrol } from '#command-api/identity/testing/authenticator.ts';
import { queueDigests } from '#workers/messages/queue-digests.ts';
import { readMail, waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { calendarIn, eventsAt, linkIn } from '../testing/links.ts';
import { startProduct, uniqueEmail } from '../testing/product.ts';
import { copyTemplateDatabase } from '../testing/template-database.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { foldedViews, outdateViews, storedViews, whileRebuildWaits } from '../testing/views.ts';

const [DAY_BEFORE, MORNING] = ['2027-03-02T15:00:00.000Z', '2027-03-03T15:00:00.000Z'];

test('rights hold and commands work at once, and mail that needs a view goes once it is back', async () => {
  const { url, db, drop } = await copyTemplateDatabase();
  onTestFinished(drop);
  let ahead = Date.parse(DAY_BEFORE) - Date.now();
  const clock = () => new Date(Date.now() + ahead).toISOString();
  const env = { DATABASE_URL: url, DATA_DIR: temporaryFolder() };
  const start = (more) => startProduct({ env: { ...env, ...more }, clock, store: 'postgres' });

  const old = await start();
  let [agent, broker, member, leaver] = await Promise.all(
    ['agent', 'broker', 'member', 'leaver'].map((who) => old.user(who)),
  );
  const [buyer, seller, coordinator] = ['buyer', 'seller', 'coordinator'].map(uniqueEmail);
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
  for (const user of [member, leaver]) {
    await broker.post('/brokerage/invite', { email: user.email });
    await user.post('/brokerage/join', { brokerage_id });
  }
  const leftBehind = await leaver.createContract({ seller_email: seller });
  await leaver.post('/brokerage/leave', { brokerage_id });
  await enrol(`${old.url}/identity/`, broker.tokens, clock());
  await broker.put('/brokerage/second-factor', { required: true });

  await agent.patch('/sub-users', { subscription_users: [coordinator] });
  const contract_id = await agent.createContract({ buyer_email: buyer, txn_coordinator_email: coordinator });
  const { people } = await agent.readContract(contract_id);
  const idOf = (email) => people.find((person) => person.email === email).person_id;
  const inspection = { title: 'Inspection', date: '2027-03-09', time: '10:00', minutes: 120 };
  await agent.post('/contract/appointment', { contract_id, ...inspection, person_ids: [idOf(coordinator)] });
  await agent.post('/contract/links/invite', { contract_id, person_id: idOf(buyer) });
  const link = new URL(linkIn(await waitForMail(old.mailFolder, buyer))).pathname;
  const invitations = async () =>
    (await readMail(old.mailFolder, coordinator)).flatMap(({ calendar }) => calendar?.method ?? []);
  await expect.poll(invitations).toEqual(['REQUEST']);
  await old.stop();

  // The old release has queued the buyer's digest, and not yet the seller's.
  ahead = Date.parse(MORNING) - Date.now();
  await queueDigests({ db, clock }, { at: MORNING, contractIds: [contract_id] });
  await outdateViews(db);

  let app;
  await whileRebuildWaits(db, async () => {
    app = await start({ REMINDERS: 'on', METRICS_PORT: '0' });
    onTestFinished(app.stop);
    [agent, member, leaver] = await Promise.all(
      [agent, member, leaver].map(({ email }) => app.signIn(email)),
    );
    expect(await app.anonymous.get('/health')).toMatchObject({
      status: 200,
      body: { status: 'degraded', rebuilding: expect.arrayContaining(['contract_summaries']) },
    });

    expect((await member.get('/account')).body.code).toBe('second_factor_required');
    expect((await leaver.get('/contract', { contract_id: leftBehind })).body.code).toBe('rebuilding');
    expect((await member.post('/brokerage/leave', { brokerage_id })).status).toBe(200);

    await agent.createContract();
    await agent.patch('/sub-users', { subscription_users: [] });
    expect(await app.product.deps.views.reach(await app.product.deps.store.head(), 10_000)).toBe(true);
    expect(await (await fetch(app.url + link)).text()).toContain('4120 E Sample Rd');
    expect(await eventsAt(await calendarIn(app.url + link))).not.toEqual([]);

    const waiting = sql`select attempts, error from mail_outbox where recipient = ${buyer} and retry_at is not null`;
    await expect.poll(async () => (await waiting.execute(db)).rows).toEqual([{ attempts: 0, error: null }]);
    expect(await invitations()).toEqual(['REQUEST']);
    const metrics = await (await fetch(`${app.metricsUrl}/metrics`)).text();
    expect(metrics).toMatch(/^\w+views_rebuilding [1-9]/m);
    expect(metrics).not.toMatch(/^\w+job_failures_total\S+ [1-9]/m);
  });

  await waitForMail(app.mailFolder, seller);
  await waitForMail(app.mailFolder, buyer, { count: 2 });
  await expect.poll(invitations, { timeout: 20_000 }).toEqual(['REQUEST', 'CANCEL']);
  expect(await readMail(app.mailFolder, buyer)).toHaveLength(2);
  expect((await leaver.get('/contracts')).body.code).toBe('second_factor_required');
  expect((await app.anonymous.get('/health')).body).toMatchObject({ status: 'ok', rebuilding: [] });
  expect(app.log.filter((line) => JSON.parse(line).level > 30)).toEqual([]);
  await vi.waitFor(
    async () => expect(await storedViews(db)).toEqual(await foldedViews(db, app.product.deps.store)),
    20_000,
  );
}, 120_000);
