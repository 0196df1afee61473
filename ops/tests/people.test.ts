import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { readMail, waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { admitAddresses, NEW_ADDRESSES_PER_DAY } from '#workers/people/new-addresses.ts';
import { ENDED_FEED, eventsAt, statusesAt } from '../testing/links.ts';
import { listenAs } from '../testing/live.ts';
import { startProduct, uniqueEmail } from '../testing/product.ts';

const TODAY = '2027-03-10';
const ahead = Date.parse(`${TODAY}T16:00:00Z`) - Date.now();
const clock = () => new Date(Date.now() + ahead).toISOString();

let app;
let agent;
let guest;
let rival;
beforeAll(async () => {
  app = await startProduct({ clock, env: { LOG_LEVEL: 'debug' } });
  [agent, guest, rival] = await Promise.all([
    app.user('agent', { name: 'Dana Reyes' }),
    app.user('guest'),
    app.user('rival'),
  ]);
});
afterAll(() => app?.stop());

async function ok(request) {
  const { status, body } = await request;
  expect(status, JSON.stringify(body)).toBe(200);
  return body;
}

/** Gives the ids that the routes about one person take. */
async function add(contract_id, person, by = agent) {
  await ok(by.post('/contract/people', { contract_id, ...person }));
  const { people } = await by.readContract(contract_id);
  return { contract_id, person_id: people.findLast(({ role }) => role === person.role).person_id };
}

const linkOf = async (person) => (await ok(agent.post('/contract/links', person))).url;
const textAt = async (url) => (await fetch(url)).text();
const calendarIn = (page) => page.match(/http:[^"]+\.ics/)[0];
const linksIn = (mail) => mail.text.match(/http\S+\/link\/\w+/g) ?? [];
const historyOf = async (contract_id) => ok(agent.get('/contract/history', { contract_id }));
const remind = (day) => app.product.remind(`${day}T16:00:00.000Z`);

async function setAudiences(contract_id, audiences) {
  const { version, steps } = await agent.readContract(contract_id);
  const revised = steps.map((step) => ({ ...step, audience: audiences[step.step_id] ?? step.audience }));
  await ok(agent.call('PUT', '/contract/steps', { contract_id, version, steps: revised }));
}

describe('people', () => {
  test('an inspector has the shared view, and finds it in a list, by search and in their feed', async () => {
    const id = await agent.createContract({ address: '7 Inspected Way', side: 'buyer' });
    await setAudiences(id, { appraisal: 'our-side' });
    await add(id, { role: 'inspector', name: 'Ivo', email: guest.email.toUpperCase() });

    const seen = await guest.readContract(id);
    expect(seen.rights).toEqual(['view']);
    expect(seen).not.toHaveProperty('client_reminders');
    expect(Object.keys(seen.people[0])).toEqual(['person_id', 'role', 'label', 'name', 'email', 'phone']);
    const listed = [{ contract_id: id, steps_total: 12 }];
    expect((await ok(guest.get('/contracts', { role: 'professional_email' }))).Items).toMatchObject(listed);
    expect((await ok(guest.get('/search', { q: 'inspected' }))).Items).toMatchObject(listed);
    const events = await eventsAt((await ok(guest.get('/calendar'))).url);
    expect(events).toContain('Inspection Completed · 7 Inspected Way');
    expect(events.join()).not.toMatch(/Apprisal Completed/);
  });

  test('only the team changes people or handles links', async () => {
    const person = await add(await agent.createContract(), {
      role: 'other_agent',
      email: guest.email,
      updates_steps: true,
    });
    const { contract_id } = person;
    for (const user of [guest, rival]) {
      const replies = await Promise.all([
        user.post('/contract/people', { contract_id, role: 'other', name: 'Me' }),
        user.patch('/contract/people', { ...person, name: 'Me' }),
        ...['people/remove', 'links', 'links/invite', 'links/revoke'].map((path) =>
          user.post(`/contract/${path}`, person),
        ),
        user.get('/contract/links', { contract_id }),
        user.get('/people/suggestions', { contract_id, q: 'a' }),
        user.patch('/contract', { contract_id, sale_price: 1 }),
        user.post('/contract/preview', { contract_id, closing_date: '2027-05-01' }),
      ]);
      expect(replies.map(({ status }) => status)).toEqual(Array(10).fill(403));
    }
  });

  test("the other side's agent sets a status in their own name, and no date or note", async () => {
    const contract_id = await agent.createContract();
    const person = await add(contract_id, { role: 'other_agent', email: guest.email });
    const update = { contract_id, step_id: 'inspection', status: 'In-progress' };
    expect((await guest.patch('/contract/progress', update)).status).toBe(403);
    await ok(agent.patch('/contract/people', { ...person, updates_steps: true }));
    for (const more of [
      { due_date: TODAY },
      { completed_on: TODAY },
      { internal_note: '' },
      { title: 'Mine' },
    ])
      expect((await guest.patch('/contract/progress', { ...update, ...more })).status).toBe(400);
    await ok(guest.patch('/contract/progress', update));
    const updates = (await historyOf(contract_id)).Items.filter(({ type }) => type === 'StepStatusUpdated');
    expect(updates).toMatchObject([{ actor: { email: guest.email }, acting_for: null }]);
  });

  test("names come from the contracts that the caller works on, and never from another team's", async () => {
    const inspector = (name, more?) => ({ role: 'inspector', name, ...more });
    const [buying, selling] = await Promise.all(
      ['buyer', 'seller'].map((side) => agent.createContract({ side })),
    );
    await add(buying, inspector('Zoë Quill', { phone: '602 555 0111' }));
    await add(selling, inspector('Zoë Quill'));
    await add(selling, { role: 'attorney', name: 'Zoe Seller-side' });
    await add(await rival.createContract(), inspector('Zoe Rival'), rival);
    const suggested = async (user, query = {}) =>
      (await ok(user.get('/people/suggestions', { contract_id: buying, q: 'ZOE', ...query }))).Items;

    expect(await suggested(agent, { role: 'inspector' })).toMatchObject([
      { name: 'Zoë Quill', phone: '602 555 0111' },
      { name: 'Zoe Seller-side' },
    ]);
    await ok(
      agent.patch('/sub-users', { subscription_users: [rival.email], sides: { [rival.email]: 'buyer' } }),
    );
    expect((await suggested(rival)).map(({ name }) => name)).toEqual(['Zoe Rival', 'Zoë Quill']);
    expect((await suggested(agent)).map(({ name }) => name)).not.toContain('Zoe Rival');
    await ok(agent.patch('/sub-users', { subscription_users: [] }));
  });
});

describe('the daily e-mail', () => {
  test('it goes to further people with their link, and not to those who are switched off', async () => {
    const [buyer, hoa, held] = ['buyer', 'hoa', 'held'].map((name) => uniqueEmail(name));
    const [id, imported] = await Promise.all(
      [buyer, held].map((buyer_email) => agent.createContract({ buyer_email })),
    );
    const person = await add(id, { role: 'hoa', email: hoa });
    const { person_id } = (await agent.readContract(id)).people[0];
    await ok(agent.patch('/contract/people', { contract_id: id, person_id, reminders: false }));
    const others = [await rival.createContract(), randomUUID()];
    const outcome = await ok(
      agent.post('/contracts/client-reminders', { contract_ids: [imported, ...others], on: false }),
    );
    expect(outcome.switched).toEqual([imported]);
    expect(outcome.refused.map(({ contract_id }) => contract_id).sort()).toEqual(others.sort());
    const { version } = await agent.readContract(id);

    await remind(TODAY);
    const mailsOf = () =>
      Promise.all([buyer, hoa, held, agent.email].map((to) => readMail(app.mailFolder, to)));
    const linksOf = async () => (await mailsOf()).map((mails) => mails.map((mail) => linksIn(mail).length));
    expect(await linksOf()).toEqual([[], [1], [], [0]]);
    expect(linksIn((await mailsOf())[1][0])).toEqual([await linkOf(person)]);
    expect((await agent.readContract(id)).version).toBe(version);

    await ok(agent.post('/contract/links/revoke', person));
    await ok(agent.post('/contracts/client-reminders', { contract_ids: [imported], on: true }));
    await remind('2027-03-11');
    expect(await linksOf()).toEqual([[], [1, 0], [1], [0, 0]]);
  });
});

describe('a link', () => {
  test('"your agent" is the one who acts for the reader', async () => {
    const id = await agent.createContract({ side: 'buyer' });
    await add(id, { role: 'other_agent', name: 'Noor', phone: '602 555 0140' });
    const agentsShownTo = async (role) => {
      const page = await textAt(await linkOf(await add(id, { role, name: 'Reader' })));
      const cards = page.replaceAll('&#39;', "'").matchAll(/>([^<>]*agent)<\/p><h3>(Noor)?/gi);
      return [...cards].map(([, label, name = 'ours']) => `${label}: ${name}`);
    };

    expect(await agentsShownTo('buyer')).toEqual(['Your agent: ours']);
    expect(await agentsShownTo('seller')).toEqual(['Your agent: Noor', "Buyer's agent: ours"]);
    expect(await agentsShownTo('inspector')).toEqual(["Buyer's agent: ours"]);
  });

  test("it shows what its holder's role may see, and no note, price or other client", async () => {
    const id = await agent.createContract({
      address: '<b>9</b> Link Ln',
      side: 'buyer',
      sale_price: 451234,
      escrow_number: 'ESCROW-77',
      seller_name: 'Sam Seller',
      seller_phone: '602 555 0177',
      title_company: 'Sample Title',
      title_company_phone: '602 555 0195 x214',
    });
    await setAudiences(id, { appraisal: 'our-side', walkthrough: 'team' });
    await agent.editContract(id, {
      steps: [{ step: 2, comments: 'Bring <a> check', internal_note: 'Floor price' }],
    });
    // The agent buys the house: being on the team must not widen a link.
    const response = await fetch(await linkOf(await add(id, { role: 'buyer', email: agent.email })));
    const buyers = await response.text();
    const inspectors = await textAt(await linkOf(await add(id, { role: 'inspector', name: 'Ivo' })));

    expect(Object.fromEntries(response.headers)).toMatchObject({
      'referrer-policy': 'no-referrer',
      'cache-control': 'no-store',
      'x-robots-tag': 'noindex',
    });
    for (const words of [
      '30</strong> days to closing',
      'Your next step',
      'Bring &lt;a&gt; check',
      '&lt;b&gt;9',
      'tel:+16025550195;ext=214',
      'wire fraud',
    ])
      expect(buyers).toContain(words);
    const feeds = await Promise.all([buyers, inspectors].map((page) => eventsAt(calendarIn(page))));
    const all = [buyers, inspectors, ...feeds.map((feed) => feed.join())];
    expect(all.map((text) => /Apprisal Completed/.test(text))).toEqual([true, false, true, false]);
    expect((await agent.readContract(id)).steps.some(({ title }) => /walk/i.test(title))).toBe(true);
    expect(all.join()).not.toMatch(/walk|Floor price|451,?234|ESCROW-77|Sam Seller|555 0177|<script/i);
  });

  test('says when dates are still to come', async () => {
    const pageOf = async (fields) =>
      textAt(await linkOf(await add(await agent.createContract(fields), { role: 'buyer', name: 'Bea' })));
    expect(await pageOf({ plan: 'texas', state: 'TX', zipcode: '78701' })).toContain(
      'More dates will follow',
    );
    expect(await pageOf({})).not.toContain('More dates will follow');
  });

  test('its token is in no event, log line or outbox row, and its calendar token opens no page', async () => {
    const email = uniqueEmail('buyer');
    const person = await add(await agent.createContract(), { role: 'buyer', name: 'Ann', email });
    const { url } = await ok(agent.post('/contract/links/invite', person));
    const mail = await waitForMail(app.mailFolder, email);
    expect(linksIn(mail)).toEqual([url]);
    for (const words of [
      `${agent.email} (verified address)`,
      'This is not me',
      'Stop for this contract',
      'WIRE FRAUD',
    ])
      expect(mail.text).toContain(words);
    const calendar = calendarIn(await textAt(url));
    const tokens = [url, calendar].map((address) => address.match(/[0-9a-f]{40}/)[0]);
    expect(await textAt(calendar)).not.toContain(tokens[0]);
    expect(await statusesAt(url.replace(...tokens), `${url}0`, `${app.url}/link/%00`)).toEqual([
      404, 404, 404,
    ]);

    await vi.waitFor(async () => {
      const { links } = await ok(agent.get('/contract/links', { contract_id: person.contract_id }));
      expect(links).toMatchObject([{ status: 'active', invitation: { error: null } }]);
    }, 20_000);
    await ok(agent.post('/contract/links/revoke', person));
    const again = await linkOf(person);
    expect(await statusesAt(url, again)).toEqual([404, 200]);
    expect(await eventsAt(calendar)).toEqual(ENDED_FEED);
    const { Items } = await historyOf(person.contract_id);
    expect(
      Items.filter(({ activity }) => activity).map(({ actor, sentence }) => [actor.email, sentence]),
    ).toEqual([
      [agent.email, `Gave Ann (${email}) a read-only link.`],
      [agent.email, `Wrote “${mail.subject}” to Ann (${email}).`],
      [null, `Put “${mail.subject}” for ${email} in this server's local mailbox. It was not e-mailed.`],
      [
        null,
        `Put an invitation with a link for ${email} in this server's local mailbox. It was not e-mailed.`,
      ],
      [agent.email, `Revoked the link of Ann (${email}).`],
      [agent.email, `Gave Ann (${email}) a read-only link.`],
    ]);
    const events = await app.product.deps.activities.events(person.contract_id);
    const outbox = await sql`select * from mail_outbox`.execute(app.db);
    expect(app.log.join()).toContain('/link/:token');
    for (const token of tokens) expect(JSON.stringify([events, outbox.rows, app.log])).not.toContain(token);
  });

  test('removing someone closes their link, feeds, documents and open stream at once', async () => {
    const contract_id = await agent.createContract({ address: '5 Leaving Ln' });
    const person = await add(contract_id, { role: 'attorney', email: guest.email });
    async function upload(name, audience) {
      const query = new URLSearchParams({ contract_id, name, audience });
      const headers = { 'content-type': 'application/octet-stream' };
      return (await agent.post(`/contract/document?${query}`, `The text of ${name}`, headers)).body
        .document_id;
    }
    const [shared, ours] = [await upload('Survey.txt', 'everyone'), await upload('Strategy.txt', 'our-side')];
    const link = await linkOf(person);
    const page = await textAt(link);
    const download = new URL(page.match(/\/link\/\w+\/documents\/[\w-]+/)[0], link).href;
    expect(page).not.toContain('Strategy');
    expect(await textAt(download)).toBe('The text of Survey.txt');
    expect(await statusesAt(download.replace(shared, ours))).toEqual([404]);

    const feed = (await ok(guest.get('/calendar'))).url;
    const ways = async () => [
      ...(await statusesAt(link, download)),
      (await textAt(calendarIn(page))).includes('Leaving'),
      (await guest.get('/contract', { contract_id })).status,
      (await guest.get('/contract/document', { contract_id, document_id: shared })).status,
      (await textAt(feed)).includes('Leaving'),
    ];
    expect(await ways()).toEqual([200, 200, true, 200, 200, true]);
    const stream = await listenAs(app.url, guest);

    // No view can follow while the checkpoint is locked, so only the log can have closed these.
    await app.db.transaction().execute(async (tx) => {
      await sql`select from view_checkpoint for update`.execute(tx);
      await ok(agent.post('/contract/people/remove', person));
      const stale =
        await sql`select from contract_people where (contract_id, email) = (${contract_id}, ${guest.email})`.execute(
          tx,
        );
      expect(stale.rows).toHaveLength(1);
      expect(await ways()).toEqual([404, 404, false, 403, 403, false]);
    });
    let notice = await stream.next();
    while (notice !== 'ended' && !notice.access_ended) notice = await stream.next();
    expect(notice.contract_ids).toContain(contract_id);
    expect(await stream.next()).toBe('ended');

    await add(contract_id, { role: 'attorney', email: guest.email });
    expect(await ways()).toEqual([404, 404, false, 200, 200, true]);
  });

  test('a corrected address and a deleted contract end it for good', async () => {
    const email = uniqueEmail('seller');
    const contract_id = await agent.createContract();
    const person = await add(contract_id, { role: 'seller', email });
    const first = await linkOf(person);
    await agent.editContract(contract_id, { seller_email: 'other@example.com' });
    await agent.editContract(contract_id, { seller_email: email });
    const second = await linkOf(person);
    expect(await statusesAt(first, second)).toEqual([404, 200]);
    await ok(agent.patch('/contract/archive', { contract_id }));
    expect(await statusesAt(second)).toEqual([404]);
    await ok(agent.post('/contract/restore', { contract_id }));
    expect(await statusesAt(first, second, await linkOf(person))).toEqual([404, 404, 200]);
  });

  test('an invitation obeys "not me", "stop", unsubscribing and the limits, and a retry is one mail', async () => {
    const email = uniqueEmail('buyer');
    const person = await add(await agent.createContract(), { role: 'buyer', email });
    const invite = async (key = randomUUID()) =>
      (await agent.post('/contract/links/invite', person, { 'idempotency-key': key })).status;
    expect([await invite('once'), await invite('once')]).toEqual([200, 200]);
    const { text } = await waitForMail(app.mailFolder, email);
    for (const choice of ['not-me', 'stop', 'unsubscribe']) {
      const [url] = text.match(new RegExp(`http\\S+/reminders/${choice}\\S+`));
      await fetch(url, { method: 'POST' });
      expect(await invite(), choice).toBe(409);
      await fetch(`${url}&undo=1`, { method: 'POST' });
      await ok(agent.post('/contract/people/readmit', { contract_id: person.contract_id, email }));
    }
    expect([await invite(), await invite(), await invite()]).toEqual([200, 200, 429]);

    const strangers = Array.from({ length: NEW_ADDRESSES_PER_DAY }, (_, index) => ({
      account: rival.email,
      email: `${index}@example.com`,
    }));
    await app.db.transaction().execute((tx) => admitAddresses(tx, strangers, TODAY));
    const late = await add(await rival.createContract(), { role: 'buyer', email }, rival);
    expect((await rival.post('/contract/links/invite', late)).status).toBe(429);
    const queued = await sql`select from mail_outbox where recipient = ${email}`.execute(app.db);
    expect(queued.rows).toHaveLength(3);
  });
});

test("a coordinator's card leaves the clients' pages when they leave the team, and the team keeps it", async () => {
  const [owner, coordinator] = await Promise.all([app.user('owner'), app.user('tc', { name: 'Toni Cole' })]);
  const setTeam = (subscription_users) => ok(owner.patch('/sub-users', { subscription_users }));
  await setTeam([coordinator.email]);
  const card = { txn_coordinator_name: 'Toni Cole', txn_coordinator_phone: '6025550100' };
  const contract_id = await owner.createContract({ ...card, txn_coordinator_email: coordinator.email });
  const buyer = await add(contract_id, { role: 'buyer', email: guest.email }, owner);
  const { url } = await ok(owner.post('/contract/links', buyer));
  const shows = async () =>
    [
      await textAt(url),
      JSON.stringify(await guest.readContract(contract_id)),
      (await guest.get('/contracts/export', { role: 'buyer_email' })).body,
      JSON.stringify(await owner.readContract(contract_id)),
    ].map((text) => text.includes('Toni Cole'));

  expect(await shows()).toEqual([true, true, true, true]);
  await setTeam([]);
  expect(await shows()).toEqual([false, false, false, true]);
  await owner.editContract(contract_id, { txn_coordinator_email: uniqueEmail('outside') });
  expect(await shows()).toEqual([true, true, true, true]);
});
