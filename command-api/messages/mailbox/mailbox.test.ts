import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Fastify from 'fastify';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { fileTransport } from '#workers/outbox/file-transport.ts';
import { buildMessage } from '#workers/outbox/message.ts';
import { messageNames } from './folder.ts';
import { mailboxRoutes } from './routes.ts';
import { isMailboxSecret, loadMailboxSecret } from './secret.ts';

let dataDir, folder, secret, app;

beforeEach(async () => {
  dataDir = await mkdtemp(join(tmpdir(), 'mailbox-'));
  folder = join(dataDir, 'mail');
  secret = await loadMailboxSecret(dataDir);
  app = Fastify().register(mailboxRoutes, { mailbox: { folder, secret } });
});
afterEach(async () => {
  await app.close();
  await rm(dataDir, { recursive: true });
});

async function receive(...subjects) {
  const transport = fileTransport(folder);
  for (const subject of subjects) {
    const envelope = {
      id: crypto.randomUUID(),
      from: 'mail@example.com',
      to: 'ann@example.com',
      date: '2027-03-05T12:00:00.000Z',
    };
    await transport.send(
      await buildMessage({ subject, blocks: [{ type: 'code', code: '654321' }] }, envelope),
    );
  }
}
const get = (url, query = {}) => app.inject({ url, query: { key: secret, ...query } });
const listed = (page) => [...page.body.matchAll(/<\/strong><\/span><span>(.*?)</g)].map((match) => match[1]);

test('the secret survives a restart, is one for processes that start together, and is private', async () => {
  expect(await loadMailboxSecret(dataDir)).toBe(secret);
  await rm(join(dataDir, 'mailbox.key'));
  const fresh = new Set(await Promise.all([1, 2, 3].map(() => loadMailboxSecret(dataDir))));
  expect(fresh.size).toBe(1);
  expect(fresh).not.toContain(secret);
  expect((await stat(join(dataDir, 'mailbox.key'))).mode & 0o777).toBe(0o600);
});

test('an emptied secret file opens nothing', () => {
  expect(isMailboxSecret('', '')).toBe(false);
});

test.each(['', 'key=', 'key=wrong', 'key=a&key=b'])(
  '"%s" opens neither the list nor a message',
  async (query) => {
    await receive('Your code');
    const [name] = await messageNames(folder);
    for (const path of ['/mailbox', '/mailbox/html']) {
      const page = await app.inject(`${path}?message=${name}&${query}`);
      expect(page.statusCode).toBe(403);
      expect(page.body).not.toMatch(/Your code|654321/);
    }
  },
);

test('it says when there is no mail, and lists the newest first, 30 a page', async () => {
  expect((await get('/mailbox')).body).toContain('No mail yet');
  const subjects = Array.from({ length: 32 }, (_, index) => `Mail ${index}`);
  await receive(...subjects);

  const first = await get('/mailbox');
  const older = first.body.match(/href="([^"]+)">Older/)[1].replaceAll('&amp;', '&');
  expect([listed(first), listed(await app.inject(older))]).toEqual([
    subjects.slice(2).reverse(),
    ['Mail 1', 'Mail 0'],
  ]);
});

test('a message runs nothing, and no page names its address to another site', async () => {
  await receive('<b>Bold</b>');
  const [message] = await messageNames(folder);
  const pages = [await get('/mailbox', { part: 'text' }), await get('/mailbox/html', { message })];
  for (const page of pages) {
    expect(page.headers).toMatchObject({ 'referrer-policy': 'no-referrer', 'cache-control': 'no-store' });
    expect(page.headers['content-security-policy']).toMatch(/^default-src 'none'/);
    expect(page.body).toContain('654321');
    expect(page.body).not.toContain('<b>');
  }
  expect(pages[1].headers['content-security-policy']).toMatch(/sandbox(?!.*allow-(scripts|same-origin))/);
});

test("a message shows its sender's name, where replies go and its attachments, all as text", async () => {
  const letter = {
    subject: 'Your report',
    author: { name: 'Dana Reyes', isAutomatic: false },
    replyTo: 'dana@example.com',
    blocks: [{ type: 'paragraph', text: 'Here it is.' }],
    attachments: [{ filename: '<b>Report.pdf', contentType: 'application/pdf', content: Buffer.alloc(3000) }],
  };
  const envelope = {
    id: crypto.randomUUID(),
    from: 'mail@example.com',
    to: 'ann@example.com',
    date: '2027-03-05T12:00:00.000Z',
  };
  await fileTransport(folder).send(await buildMessage(letter, envelope));

  const { body } = await get('/mailbox');
  expect(body).toContain(
    'From Dana Reyes via Closing Countdown &lt;mail@example.com&gt; · Reply to dana@example.com',
  );
  expect(body).toContain('Attached: &lt;b&gt;Report.pdf (3 kB)');
});

test('only files in the mail folder can be read', async () => {
  await writeFile(join(dataDir, 'outside.eml'), 'Content-Type: text/html\r\n\r\nOutside');
  expect((await get('/mailbox/html', { message: '../outside.eml' })).statusCode).toBe(404);
});
