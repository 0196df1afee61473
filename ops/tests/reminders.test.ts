import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readMail, waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { startProduct, uniqueEmail } from '../testing/product.ts';

let app, agent;
let day = 0;

beforeAll(async () => {
  app = await startProduct({ clock: () => '2027-03-02T15:00:00.000Z' });
  agent = await app.user('agent');
});
afterAll(() => app.stop());

/** Runs the next morning's reminders, and gives the digest that an address got, if any. */
async function nextDigest(email) {
  const before = (await readMail(app.mailFolder, email)).length;
  await app.product.remind(new Date(Date.UTC(2027, 2, 2 + day++, 15)).toISOString());
  return (await readMail(app.mailFolder, email))[before];
}

async function mailedBuyer() {
  const email = uniqueEmail('buyer');
  const id = await agent.createContract({ address: '1 <b>First</b> St', buyer_email: email });
  const digest = await nextDigest(email);
  const link = (label) => digest.text.match(new RegExp(`^${label}: (\\S+)`, 'm'))[1];
  const status = async () => {
    const { body } = await agent.get('/contract/reminders', { contract_id: id });
    return body.recipients.find((recipient) => recipient.email === email).status;
  };
  return { email, id, digest, link, status };
}

/** Presses the one button of a page. */
async function press(url) {
  const action = (await (await fetch(url)).text()).match(/action="(.*?)"/)[1].replaceAll('&amp;', '&');
  return (await fetch(new URL(action, url), { method: 'POST', body: new URLSearchParams() })).text();
}

describe("a digest's links", () => {
  test('opening them changes nothing', async () => {
    const { link, status } = await mailedBuyer();
    for (const label of ['Unsubscribe', 'Stop for this contract', 'This is not me']) {
      for (const method of ['GET', 'HEAD']) expect((await fetch(link(label), { method })).status).toBe(200);
    }
    expect(await status()).toBe('on');
    expect(await (await fetch(link('This is not me'))).text()).toContain('1 &lt;b&gt;First&lt;/b&gt; St');
  });

  const multipart = new FormData();
  multipart.set('List-Unsubscribe', 'One-Click');

  test.each([
    ['a form', new URLSearchParams({ 'List-Unsubscribe': 'One-Click' })],
    ['a multipart form', multipart],
    ['no body', undefined],
  ])('one click with %s unsubscribes, and the page undoes it', async (_kind, body) => {
    const { email, digest, status } = await mailedBuyer();
    const url = digest.headers['list-unsubscribe'].slice(1, -1);
    expect((await fetch(url, { method: 'POST', body, redirect: 'error' })).status).toBe(200);
    expect([await status(), await nextDigest(email)]).toEqual(['unsubscribed', undefined]);

    await press(url);
    expect([await status(), (await nextDigest(email)).to]).toEqual(['on', email]);
  });

  test.each([
    ['Stop for this contract', 'stopped', 1],
    ['This is not me', 'not-me', 3],
  ])('"%s" stops that contract alone, shows the agent, and can be undone', async (label, shown, version) => {
    const { email, id, link, status } = await mailedBuyer();
    await agent.createContract({ address: '2 Second St', seller_email: email });
    const streets = async () => (await nextDigest(email)).text.match(/First|Second/g).sort();

    expect(await press(link(label))).toContain('Undo');
    expect([await status(), await streets()]).toEqual([shown, ['Second']]);
    await press(link(label));
    await agent.post('/contract/people/readmit', { contract_id: id, email });
    expect([await status(), await streets()]).toEqual(['on', ['First', 'Second']]);
    expect((await agent.readContract(id)).version).toBe(version);
  });

  test("they tell nothing of another's contract, or once the address has been corrected", async () => {
    const { id, link } = await mailedBuyer();
    const stop = link('Stop for this contract');
    const foreign = stop.replace(id, await agent.createContract());
    await agent.editContract(id, { buyer_email: uniqueEmail('right') });

    const unknown = `${app.url}/reminders/unsubscribe?token=${crypto.randomUUID()}`;
    for (const url of [stop, foreign, unknown, stop.slice(0, -5), `${app.url}/reminders/not-me?token=%00`]) {
      for (const method of ['GET', 'POST']) {
        const page = await fetch(url, { method });
        expect([page.status, await page.text()]).toEqual([
          404,
          expect.stringContaining('This link does not work'),
        ]);
      }
    }
  });

  test('one link cannot fill the log', async () => {
    const { link } = await mailedBuyer();
    const statuses = [];
    for (let count = 0; count < 21; count++)
      statuses.push((await fetch(link('This is not me'), { method: 'POST' })).status);
    expect(statuses).toEqual([...Array(20).fill(200), 429]);
  });
});

test('only the team sees who gets reminders', async () => {
  const [buyer, stranger] = [await app.user('buyer'), await app.user('stranger')];
  const contract_id = await agent.createContract({
    buyer_email: buyer.email,
    txn_coordinator_email: stranger.email,
  });
  const replies = await Promise.all(
    [agent, buyer, stranger, app.anonymous].map((user) => user.get('/contract/reminders', { contract_id })),
  );
  expect(replies.map(({ status }) => status)).toEqual([200, 403, 403, 401]);
  const unmailed = { status: 'on', last_sent_at: null, failure: null, shut_out: null };
  expect(replies[0].body.recipients).toEqual([
    { email: agent.email, name: 'Sam Sample', role: 'Agent', ...unmailed },
    { email: buyer.email, name: null, role: 'Buyer', ...unmailed },
  ]);
});

test('settings change only what is given, and refuse what is no time zone', async () => {
  const user = await app.user('settler');
  const change = async (body) => (await user.patch('/reminders/settings', body)).body;
  expect((await user.get('/reminders/settings')).body).toEqual({
    enabled: true,
    time_zone: null,
    default_time_zone: null,
  });
  await user.createContract();

  expect(await change({ time_zone: 'pacific/auckland' })).toEqual({
    enabled: true,
    time_zone: 'Pacific/Auckland',
    default_time_zone: 'America/Phoenix',
  });
  expect(await change({ enabled: false, email: agent.email })).toMatchObject({
    enabled: false,
    time_zone: 'Pacific/Auckland',
  });
  for (const time_zone of ['Mars/Olympus', '+05:00', '', 'UTC\0', 7]) {
    expect((await change({ time_zone })).fields).toEqual({
      time_zone: 'Choose a time zone such as America/Phoenix',
    });
  }
  expect(await change({})).toMatchObject({ enabled: false, time_zone: 'Pacific/Auckland' });
  expect(await change({ time_zone: null })).toMatchObject({ time_zone: null });
  expect((await agent.get('/reminders/settings')).body.enabled).toBe(true);
});

test('anyone can learn that mail goes only to files', async () => {
  expect((await app.anonymous.get('/mail/status')).body).toEqual({ delivery: 'files', failing: false });
});

test('with REMINDERS on the server sends the digest by itself, and logs no secret of its links', async () => {
  await agent.createContract({ buyer_email: 'unasked@example.com' });
  const env = {
    DATABASE_URL: app.settings.databaseUrl,
    DATA_DIR: app.settings.dataDir,
    REMINDERS: 'on',
    LOG_LEVEL: 'trace',
  };
  const second = await startProduct({ env, clock: () => '2027-03-03T15:00:00.000Z' });
  try {
    const digest = await waitForMail(app.mailFolder, 'unasked@example.com');
    const { pathname, search } = new URL(digest.headers['list-unsubscribe'].slice(1, -1));
    for (const url of [second.product.mailboxUrl, second.url + pathname + search]) {
      expect((await fetch(url)).status).toBe(200);
      await expect.poll(() => second.log.join()).toContain(new URL(url).pathname);
      expect(second.log.join()).not.toContain(url.split('=')[1]);
    }
  } finally {
    await second.stop();
  }
});
