// Links, logins and mail end with the access that they came from.
import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { readMail, waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { calendarIn, ENDED_FEED, eventsAt, linkIn, statusesAt } from '../testing/links.ts';
import { listenAs } from '../testing/live.ts';
import { startProduct, uniqueEmail } from '../testing/product.ts';

const ahead = Date.parse('2027-03-10T16:00:00Z') - Date.now();
const clock = () => new Date(Date.now() + ahead).toISOString();

let app;
beforeAll(async () => {
  app = await startProduct({ clock });
});
afterAll(() => app?.stop());

async function ok(request) {
  const { status, body } = await request;
  expect(status, JSON.stringify(body)).toBeLessThan(300);
  return body;
}

const remind = (day) => app.product.remind(`2027-03-${day}T16:00:00.000Z`);
const mailTo = (email, subject) => waitForMail(app.mailFolder, email, { subject });
const choiceIn = (mail, page) => mail.text.match(new RegExp(`http\\S+/reminders/${page}\\S+`))[0];
const press = async (url) => (await fetch(url, { method: 'POST' })).text();

/** Until every link has been looked at, and every mail has gone. */
const settle = () =>
  vi.waitFor(async () => {
    const { store, views } = app.product.deps;
    const head = await store.head();
    await views.reach(head, 20_000);
    const { rows } =
      await sql`select from link_checks union all select from mail_outbox where not finished`.execute(app.db);
    expect([rows.length, await store.head()]).toEqual([0, head]);
  }, 20_000);

/** A buyer's agent, their coordinator, and a contract. */
async function office(fields = {}, server = app) {
  const [agent, tc, buyer] = await Promise.all(['agent', 'tc', 'buyer'].map((who) => server.user(who)));
  const setTeam = (side) =>
    ok(
      agent.patch('/sub-users', {
        subscription_users: side ? [tc.email] : [],
        ...(side && { sides: { [tc.email]: side } }),
      }),
    );
  await setTeam('buyer');
  const contract_id = await agent.createContract({
    side: 'buyer',
    buyer_name: 'Ann',
    buyer_email: buyer.email,
    ...fields,
  });
  const person = { contract_id, person_id: (await agent.readContract(contract_id)).people[0].person_id };
  return {
    agent,
    tc,
    buyer,
    contract_id,
    person,
    setTeam,
    copy: async (by) => (await ok(by.post('/contract/links', person))).url,
    linkState: async () => (await ok(agent.get('/contract/links', { contract_id }))).links[0],
    history: async () =>
      (await ok(agent.get('/contract/history', { contract_id }))).Items.map(({ sentence }) => sentence),
  };
}

describe('a link that a coordinator saw', () => {
  test.each([
    ['they are removed', ({ setTeam }) => setTeam(null)],
    ['they are limited to the other side', ({ setTeam }) => setTeam('seller')],
    [
      'the contract changes sides',
      ({ agent, contract_id }) => agent.editContract(contract_id, { side: 'seller' }),
    ],
    ['they leave', ({ agent, tc }) => ok(tc.post('/sub-users/leave', { agent_email: agent.email }))],
  ])('ends when %s, and the client is mailed a new one', async (_, endAccess) => {
    const deal = await office();
    const url = await deal.copy(deal.agent);
    expect(await deal.copy(deal.tc)).toBe(url);
    const calendar = await calendarIn(url);

    await endAccess(deal);
    expect([await statusesAt(url), await eventsAt(calendar)]).toEqual([[404], ENDED_FEED]);
    const renewed = linkIn(await mailTo(deal.buyer.email, /new link/));
    await deal.setTeam('both');
    await settle();
    expect(await statusesAt(url, renewed)).toEqual([404, 200]);
    expect(await readMail(app.mailFolder, deal.buyer.email)).toHaveLength(1);
    expect(await deal.history()).toEqual(
      expect.arrayContaining(
        ['Saw', 'Replaced'].map((verb) => `${verb} the link of Ann (${deal.buyer.email}).`),
      ),
    );
  });

  test('ends with no worker running, though they are back at once and only sent it', async () => {
    const api = await startProduct({ clock, only: 'api' });
    onTestFinished(api.stop);
    const { tc, person, setTeam } = await office({}, api);
    const { url } = await ok(tc.post('/contract/links/invite', person));
    expect(await statusesAt(url)).toEqual([200]);
    await setTeam(null);
    await setTeam('buyer');
    expect(await statusesAt(url)).toEqual([404]);
  });

  test.each([
    ['has no address', { buyer_email: null }, async () => {}],
    ['has unsubscribed', {}, ({ buyer }) => ok(buyer.patch('/reminders/settings', { enabled: false }))],
  ])('is left to the team to pass on if the client %s', async (_, fields, prepare) => {
    const deal = await office(fields);
    await deal.copy(deal.tc);
    await prepare(deal);
    await deal.setTeam(null);
    expect((await mailTo(deal.agent.email, /pass on a new link/)).text).toContain('the buyer Ann');
    expect(await deal.linkState()).toMatchObject({ status: 'active', needs_passing_on: true });
    expect(await statusesAt(await deal.copy(deal.agent))).toEqual([200]);
    expect(await deal.linkState()).toMatchObject({ needs_passing_on: false });
    expect(await readMail(app.mailFolder, deal.buyer.email)).toEqual([]);
  });

  test('is not replaced once the team has revoked it', async () => {
    const deal = await office();
    await deal.copy(deal.tc);
    await ok(deal.agent.post('/contract/links/revoke', deal.person));
    await deal.setTeam(null);
    await settle();
    expect([(await deal.linkState()).status, await readMail(app.mailFolder, deal.buyer.email)]).toEqual([
      'revoked',
      [],
    ]);
  });
});

test('reassignment ends the links that the former agent saw, and none that only mail carried', async () => {
  const seller_email = uniqueEmail('seller');
  const { agent, buyer, contract_id, copy, setTeam } = await office({ seller_email });
  const colleague = await app.user('colleague');
  await ok(agent.post('/brokerage', { name: 'Made-up Realty', contract_ids: [contract_id] }));
  await ok(agent.post('/brokerage/invite', { email: colleague.email, role: 'agent' }));
  const { invitations } = await ok(colleague.get('/brokerage'));
  await ok(
    colleague.post('/brokerage/join', { brokerage_id: invitations[0].brokerage_id, contract_ids: [] }),
  );
  await remind(10);
  const [copied, mailed] = [await copy(agent), linkIn(await mailTo(seller_email))];
  await setTeam(null);
  expect(await statusesAt(copied, mailed)).toEqual([200, 200]);

  await ok(agent.post('/contract/reassign', { contract_id, agent_email: colleague.email }));
  expect(await statusesAt(copied, mailed)).toEqual([404, 200]);
  expect(await statusesAt(linkIn(await mailTo(buyer.email, /new link/)))).toEqual([200]);
});

describe('"This is not me"', () => {
  test('ends every way in, tells the team, and only the team can undo it', async () => {
    const deal = await office({ address: '8 Mistyped Way' });
    const { agent, tc, buyer, contract_id, person } = deal;
    await ok(
      agent.post('/contract/people', {
        contract_id,
        role: 'other_agent',
        email: buyer.email,
        updates_steps: true,
      }),
    );
    const query = new URLSearchParams({ contract_id, name: 'Survey.txt', audience: 'everyone' });
    const { document_id } = await ok(
      agent.post(`/contract/document?${query}`, 'Made up', { 'content-type': 'application/octet-stream' }),
    );
    const { url } = await ok(agent.post('/contract/links/invite', person));
    const notMe = choiceIn(await mailTo(buyer.email), 'not-me');
    const feeds = [await calendarIn(url), (await ok(buyer.get('/calendar'))).url];
    const shows = (value) => JSON.stringify(value).includes('Mistyped');
    const byLink = async () => [
      ...(await statusesAt(url, `${url}/documents/${document_id}`)).map((status) => status === 200),
      shows(await eventsAt(feeds[0])),
    ];
    const byLogin = async () => [
      shows(await eventsAt(feeds[1])),
      shows(await buyer.get('/contract', { contract_id })),
      shows(await buyer.get('/contracts', { role: 'buyer_email' })),
      shows(await buyer.get('/contracts/export', { role: 'buyer_email' })),
      shows(await buyer.get('/search', { q: 'way' })),
      (await buyer.get('/contract/document', { contract_id, document_id })).status === 200,
      (await buyer.patch('/contract/progress', { contract_id, step_id: 'appraisal', comments: randomUUID() }))
        .status === 200,
    ];
    const ways = async () => [await byLink(), await byLogin()];
    const open = (link, login) => [Array(3).fill(link), Array(7).fill(login)];
    const reach = async () =>
      (await ok(agent.get('/contract/reminders', { contract_id }))).recipients.find(
        ({ email }) => email === buyer.email,
      );

    await fetch(notMe);
    expect(await ways()).toEqual(open(true, true));
    const stream = await listenAs(app.url, buyer);
    expect(await press(notMe)).not.toContain('Mistyped');
    expect(await ways()).toEqual(open(false, false));
    let notice = await stream.next();
    while (notice !== 'ended' && !notice.access_ended) notice = await stream.next();
    expect(notice.contract_ids).toContain(contract_id);
    for (const { email } of [agent, tc])
      expect((await mailTo(email, /seems to be wrong/)).text).toContain(buyer.email);
    expect(await reach()).toMatchObject({ status: 'not-me', shut_out: { retracted: false } });
    expect(await deal.history()).toContain(`Ended the access of ${buyer.email}.`);

    await press(`${notMe}&undo=1`);
    await remind(11);
    expect(await ways()).toEqual(open(false, false));
    expect(await readMail(app.mailFolder, buyer.email)).toHaveLength(1);
    expect((await agent.post('/contract/links', person)).status).toBe(409);
    expect(await reach()).toMatchObject({ shut_out: { retracted: true } });

    await ok(tc.post('/contract/people/readmit', { contract_id, email: buyer.email }));
    expect(await ways()).toEqual(open(false, true));
    expect(await reach()).toMatchObject({ status: 'on', shut_out: null });
  });

  test('a corrected address has access, and the wrong one stays out if it is typed again', async () => {
    const { agent, buyer, contract_id, person } = await office();
    await ok(agent.post('/contract/links/invite', person));
    await press(choiceIn(await mailTo(buyer.email), 'not-me'));
    const right = await app.user('right');
    await agent.editContract(contract_id, { buyer_email: right.email, co_buyer_email: buyer.email });
    const replies = await Promise.all([right, buyer].map((user) => user.get('/contract', { contract_id })));
    expect(replies.map(({ status }) => status)).toEqual([200, 403]);
  });

  test('one that 0.1.0 stored ends access before a server takes requests, unless the team has let them back in', async () => {
    const { agent, buyer, contract_id } = await office();
    const { activities, views } = app.product.deps;
    const { position } = await activities.execute(contract_id, {
      actor: { kind: 'system' },
      decide: () => ({ ok: true, events: [{ type: 'RecipientDisowned', data: { email: buyer.email } }] }),
    });
    await views.reach(position, 20_000);
    async function statusAfterStart() {
      await (await startProduct({ env: app.env, clock, only: 'api' })).stop();
      return (await buyer.get('/contract', { contract_id })).status;
    }
    expect(await statusAfterStart()).toBe(403);
    await ok(agent.post('/contract/people/readmit', { contract_id, email: buyer.email }));
    expect(await statusAfterStart()).toBe(200);
  });
});

describe('leaving a team', () => {
  test.each([
    ['who chose the agent is told once a day', true, 1],
    ['who was only added is not told', false, 0],
  ])('a removed coordinator %s', async (_, hasStarted, mails) => {
    const { agent, tc, setTeam } = await office();
    if (hasStarted) await ok(tc.post('/sub-users/start', { agent_email: agent.email }));
    for (const side of [null, 'buyer', null]) {
      await setTeam(side);
      await settle();
    }
    const subjects = (await readMail(app.mailFolder, tc.email)).map(({ subject }) => subject);
    expect(subjects.filter((subject) => subject === `${agent.email} took you off their team`)).toHaveLength(
      mails,
    );
  });

  test('ends access, tells the agent, and can be repeated', async () => {
    const { agent, tc, buyer, contract_id, setTeam } = await office();
    expect((await mailTo(tc.email)).text).toContain('open Account and press Leave');
    for (const _ of [1, 2]) await ok(tc.post('/sub-users/leave', { agent_email: agent.email.toUpperCase() }));
    expect((await tc.get('/contract', { contract_id })).status).toBe(403);
    await settle();
    expect((await readMail(app.mailFolder, agent.email)).map(({ subject }) => subject)).toEqual([
      `${tc.email} left your team`,
    ]);
    await setTeam('buyer');

    const [known, unknown] = await Promise.all(
      [agent.email, uniqueEmail('nobody')].map((agent_email) =>
        buyer.post('/sub-users/leave', { agent_email, block: true }),
      ),
    );
    expect([known.status, known.body]).toEqual([404, unknown.body]);
  });

  test('a blocked agent can neither add nor mail them, until they are unblocked', async () => {
    const { agent, tc, contract_id, person, setTeam } = await office();
    const agent_email = agent.email;
    await settle();
    await ok(tc.post('/sub-users/leave', { agent_email, block: true }));
    expect(await ok(tc.get('/sub-users/realtors'))).toMatchObject({ Items: [], blocked: [agent_email] });
    for (const email of [tc.email, tc.email.replace('@', '+again@')])
      expect((await agent.patch('/sub-users', { subscription_users: [email] })).status).toBe(403);

    await agent.editContract(contract_id, { buyer_email: tc.email });
    expect((await agent.post('/contract/links/invite', person)).status).toBe(409);
    await ok(agent.post('/invitations', { friend_email: tc.email }));
    await ok(agent.post('/brokerage', { name: 'Made-up Homes', contract_ids: [] }));
    await ok(agent.post('/brokerage/invite', { email: tc.email, role: 'agent' }));
    await remind(12);
    await settle();
    expect((await readMail(app.mailFolder, tc.email)).map(({ subject }) => subject)).toEqual([
      `${agent_email} added you to their team`,
    ]);

    await ok(tc.post('/sub-users/unblock', { agent_email }));
    await ok(agent.post('/contract/links/invite', person));
    await setTeam('buyer');
  });
});
