import { createHash, createPublicKey, verify } from 'node:crypto';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { extractText } from 'unpdf';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startProduct } from '../testing/product.ts';
import { download } from '../verify/testing/download.ts';

const NAMES = {
  buyer_name: 'Nguyễn Thị Phương Thảo',
  co_buyer_name: 'Łukasz Żółć-Wiśniewski',
  seller_name: 'Çağrı Işıldağ İnönü',
  co_seller_name: 'Kaʻiulani Þórðardóttir Ștefănescu',
};

let server;
let agent;
let coordinator;
let id;
beforeAll(async () => {
  server = await startProduct();
  [agent, coordinator] = [await server.user('agent'), await server.user('coordinator')];
  await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
  id = await agent.createContract({ ...NAMES, sale_price: 450000, buyer_email: 'buyer@example.com' });
  await coordinator.editContract(id, { steps: [{ step: 3, due_date: '2027-03-04' }] });
  await server.product.remind('2027-03-03T15:00:00.000Z');
  await agent.editContract(id, { sale_price: 445000.5, loan_officer: '=1+1', title_company: '王 Title' });
});
afterAll(() => server.stop());

const historyOf = async (query = {}) =>
  (await agent.get('/contract/history', { contract_id: id, ...query })).body.Items;
const fileOf = async (format, contract = id) => (await download(server, agent, contract, format)).file;
const pagesOf = async (file) => (await extractText(new Uint8Array(file))).text;

test('the history says who moved a date, for whom and from what, and is filtered by step, person and kind', async () => {
  const { step_id } = (await agent.readContract(id)).steps[2];
  const [creation, move, ...others] = await historyOf({ step_id });
  const planned = creation.changes.find(
    (change) => change.step_id === step_id && change.field === 'due_date',
  );
  expect(others).toEqual([]);
  expect(move).toMatchObject({
    version: 2,
    kind: 'date',
    actor: { email: coordinator.email },
    acting_for: agent.email,
    changes: [{ field: 'due_date', before: planned.after, after: '2027-03-04' }],
  });
  expect(await historyOf({ person: coordinator.email.toUpperCase(), kind: 'date' })).toEqual([move]);
  expect(await historyOf({ person: 'buyer@example.com' })).toMatchObject([
    { version: 2, type: 'LinkGiven', actor: { kind: 'system' } },
    {
      version: 2,
      type: 'ReminderSent',
      sentence:
        "Put the reminder of Mar 03, 2027 for buyer@example.com in this server's local mailbox. It was not e-mailed.",
    },
  ]);
  expect((await agent.get('/contract/history', { contract_id: id, kind: 'all' })).status).toBe(400);
});

test('an export is in the history and leaves the version alone; a refused one is not', async () => {
  const { version } = await agent.readContract(id);
  const buyer = await server.user('buyer@example.com');
  expect((await download(server, buyer, id, 'pdf')).status).toBe(403);
  expect((await buyer.get('/contract/history/check', { contract_id: id })).status).toBe(403);
  expect((await download(server, agent, id, 'docx')).status).toBe(400);
  const { headers } = await download(server, coordinator, id, 'csv');
  expect(headers.get('content-disposition')).toBe('attachment; filename="history-4120-e-sample-rd.csv"');
  expect(await historyOf({ kind: 'export' })).toMatchObject([
    { version, actor: { email: coordinator.email }, acting_for: agent.email, changes: [] },
  ]);
  expect((await agent.readContract(id)).version).toBe(version);

  const paged = [];
  for (let query = {}; query; ) {
    const { body } = await agent.get('/contract/history', { contract_id: id, limit: 1, ...query });
    paged.push(...body.Items);
    query = body.next && { cursor: body.next };
  }
  expect(paged).toEqual(await historyOf());
});

test('an outsider can check the JSON with the published key and the documented formats alone', async () => {
  const canonical = (value) =>
    JSON.stringify(value, (_name, inner) =>
      inner?.constructor === Object
        ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
        : inner,
    );
  const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
  const { signature, ...signed } = JSON.parse(await fileOf('json'));
  const published = (await server.anonymous.get('/signing-key')).body;
  const der = Buffer.from(published.public_key, 'base64');
  const key = createPublicKey({ key: der, format: 'der', type: 'spki' });

  expect(signed.signer).toEqual({ ...published, algorithm: 'Ed25519', fingerprint: sha256(der) });
  expect(verify(null, Buffer.from(canonical(signed)), key, Buffer.from(signature, 'hex'))).toBe(true);
  expect(signed.events).toHaveLength((await agent.readContract(id)).version);
  expect(signed.activity.map(({ type }) => type)).toContain('ReminderSent');
  for (const { hash, salt, data, ...envelope } of [...signed.events, ...signed.activity])
    expect(sha256(canonical({ ...envelope, dataHash: sha256(canonical({ salt, data })) }))).toBe(hash);
});

test('the CSV holds each changed value, and text that starts like a formula stays text', async () => {
  const texts = ['=HYPERLINK("http://example.com")', '+1+1', '-2+3', '@SUM(A1)', '＝1+1'];
  const contract = await agent.createContract({ address: texts[0] });
  for (const comments of texts) await agent.editContract(contract, { steps: [{ step: 2, comments }] });
  await agent.patch('/contract/archive', { contract_id: contract, contract_archive_notes: '=2+2' });
  const rows = parse(await fileOf('csv', contract), { bom: true, columns: true });
  expect(rows.flatMap(Object.values).filter((cell) => /^\s*[=+\-@＝]/.test(cell))).toEqual([]);
  expect(rows.filter(({ Field }) => Field === 'comments').map(({ After }) => After)).toEqual(
    texts.map((text) => `'${text}`),
  );
  expect(rows.at(-1).Why).toBe("'=2+2");

  expect(parse(await fileOf('csv'), { bom: true, columns: true })).toContainEqual(
    expect.objectContaining({ Who: agent.email, Field: 'sale_price', Before: '450000', After: '445000.5' }),
  );
});

test('the PDF prints every Latin name, and its fingerprint, last hash and number on each page', async () => {
  await agent.editContract(id, { steps: [{ step: 4, internal_note: `${'A line\n'.repeat(150)}The end` }] });
  const zipped = unzipSync(await fileOf('zip'));
  expect(Object.keys(zipped)).toEqual(['history.pdf', 'history.csv', 'history.json']);
  const { signer, events } = JSON.parse(Buffer.from(zipped['history.json']));
  const pages = await pagesOf(zipped['history.pdf']);

  for (const name of Object.values(NAMES)) expect(pages[0].replace(/\s+/g, ' ')).toContain(name);
  expect(pages[0]).toContain('王 Title');
  expect(pages[0]).toContain('No alteration found');
  expect(pages.join('\n').match(/A line/g)).toHaveLength(150);
  expect(pages.length).toBeGreaterThan(3);
  for (const [index, page] of pages.entries()) {
    for (const text of [signer.fingerprint, events.at(-1).hash, `Page ${index + 1} of ${pages.length}`])
      expect(page).toContain(text);
  }
});

test('names print in their own scripts, and a character that no font has as its code point', async () => {
  const names = {
    buyer_name: '王秀英 陳志豪',
    co_buyer_name: '髙橋さくら・サトウ',
    seller_name: '김민준 Kim',
    co_seller_name: 'Дмитрий Παπαδόπουλος',
    title_company: 'محمد عبد الله',
    loan_officer: 'דוד כהן',
  };
  const contract = await agent.createContract({ ...names, address: '1 สมศักดิ์ प्रिया शर्मा 𓀀 Rd' });
  const [text] = await pagesOf(await fileOf('pdf', contract));
  for (const name of [...Object.values(names).slice(0, 4), 'สมศักดิ์']) expect(text).toContain(name);
  // A reader gives back joined and right-to-left letters in the order of their glyphs.
  for (const letter of 'محمد דוד כהן प्रिया शर्मा') expect(text).toContain(letter);
  expect(new Set(text.match(/\[U\+\w+\]/g))).toEqual(new Set(['[U+13000]']));
});

test("a long message's every line is in the CSV and the PDF, and stays text", async () => {
  const contract_id = await agent.createContract({ buyer_name: 'Bea', buyer_email: 'bea@example.com' });
  const lines = Array.from({ length: 150 }, (_, index) => `Line ${index + 1} says "yes, and" ends here.`);
  const body = `=1+1\n\n${lines.join('\n')}\n\n${'w'.repeat(400)} 王 last`;
  const person_ids = (await agent.readContract(contract_id)).people.map(({ person_id }) => person_id);
  const sent = await agent.post('/contract/message', { contract_id, person_ids, subject: 'Long', body });
  expect(sent.status).toBe(201);

  const cells = parse(await fileOf('csv', contract_id), { bom: true }).flat();
  expect(cells).toContain(`'${body}`);
  const pdf = await fileOf('pdf', contract_id);
  const printed = (await pagesOf(pdf)).flatMap((page) => page.split('\n'));
  expect(printed).toEqual(expect.arrayContaining(lines));
  expect(
    printed
      .join('')
      .match(/w{20,}/g)
      ?.join('').length,
  ).toBeGreaterThanOrEqual(400);
});
