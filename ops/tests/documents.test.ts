import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { unzipSync, zipSync } from 'fflate';
import { sql } from 'kysely';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { MAX_DOCUMENT_BYTES } from '#domain/contracts/document.ts';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import { StoreUnavailable } from '#event-store/event-store.ts';
import { StorageUnavailable } from '#workers/documents/faults.ts';
import { receive } from '#workers/documents/incoming.ts';
import { LEASE_MS } from '#workers/documents/leases.ts';
import { documentsOf, filesIn, sha256 } from '../testing/documents.ts';
import { startProduct } from '../testing/product.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { readExport } from '../verify/read-export.ts';
import { checkZippedFiles } from '../verify/read-zip.ts';

const PATIENCE = { timeout: 20_000 };

let server;
let deps;
let agent;
let buyer;
let ahead = 0;
beforeAll(async () => {
  server = await startProduct({ clock: () => new Date(Date.now() + ahead).toISOString() });
  deps = server.product.deps;
  [agent, buyer] = await Promise.all([server.user('agent'), server.user('buyer')]);
});
afterEach(() => {
  vi.restoreAllMocks();
  ahead = 0;
});
afterAll(() => server.stop());

const inStore = (...path) => join(server.settings.dataDir, 'documents', ...path);
const incoming = () => filesIn(inStore('incoming'));
const sweep = () =>
  server.product.jobs.find(({ name }) => name === 'document-sweep').run(new AbortController().signal);
const claimsOn = async (id) =>
  (await sql`select from document_claims where contract_id = ${id}`.execute(server.db)).rows.length;

async function contract(fields = {}) {
  const id = await agent.createContract({ buyer_name: 'Bea Sample', buyer_email: buyer.email, ...fields });
  return {
    id,
    ...documentsOf(server, agent, id),
    asBuyer: documentsOf(server, buyer, id),
    stored: () => filesIn(inStore(id)),
  };
}

/** Holds the next call of a method of the store, before or after it has done its work, until `release`. */
function hold(method, when) {
  const real = deps.documents[method];
  const gate = {};
  const released = new Promise((resolve) => Object.assign(gate, { release: resolve }));
  gate.reached = new Promise((reach) => {
    vi.spyOn(deps.documents, method).mockImplementationOnce(async (...args) => {
      if (when === 'after') await real(...args);
      reach();
      await released;
      if (when === 'before') await real(...args);
    });
  });
  return gate;
}

/** An upload of which the first half has arrived. */
async function halfSent({ uploadAddress }, user = agent) {
  const sending = request(uploadAddress, {
    method: 'POST',
    headers: { authorization: user.tokens.IdToken, 'content-length': 2000 },
  });
  sending.on('error', () => {}).write(Buffer.alloc(1000));
  await vi.waitFor(() => expect(incoming()).toHaveLength(1), PATIENCE);
  return sending;
}

test('the largest document comes back as it went, and is stored by its hash before its event', async () => {
  const { id, upload, download, stored } = await contract();
  const content = Buffer.concat([Buffer.from('%PDF-1.7'), Buffer.alloc(MAX_DOCUMENT_BYTES - 8, 'made up')]);
  const append = deps.store.append;
  let storedFirst;
  vi.spyOn(deps.store, 'append').mockImplementationOnce((events) => {
    storedFirst = stored();
    return append(events);
  });
  const { status, document_id, sha256: hash } = await upload(content);
  expect([status, hash, storedFirst]).toEqual([201, sha256(content), [hash]]);
  const response = await download(document_id);
  expect([response.headers.get('content-type'), sha256(Buffer.from(await response.arrayBuffer()))]).toEqual([
    'application/pdf',
    hash,
  ]);
  expect(
    (await agent.get('/contract/history', { contract_id: id, kind: 'document' })).body.Items[0].sentence,
  ).toContain(hash);
  expect([incoming(), await claimsOn(id)]).toEqual([[], 0]);
});

test('no upload is served as something that a browser runs, whatever it claims to be', async () => {
  const { upload, download } = await contract();
  for (const [name, type, content] of [
    ['page.html', 'text/html', '<!doctype html><script>alert(1)</script>'],
    ['logo.svg', 'image/svg+xml', '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>'],
    ['page.pdf', 'application/json', '<html>'],
  ]) {
    const { headers } = await download(
      (await upload(content, { name }, { 'content-type': type })).document_id,
    );
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': `attachment; filename=${name}`,
      'x-content-type-options': 'nosniff',
      'content-security-policy': "default-src 'none'; sandbox",
      'cache-control': 'no-store',
    });
  }
  const { headers } = await download(
    (await upload('text', { name: 'Peña "王"\r\nSet-Cookie: a=b.txt' })).document_id,
  );
  expect(headers.get('content-disposition')).toContain(
    "filename*=UTF-8''Pe%C3%B1a%20%22%E7%8E%8B%22%20Set-Cookie%3A%20a%3Db.txt",
  );
  expect(headers.has('set-cookie')).toBe(false);
});

test('the audience names its people, and someone removed from the contract loses its documents at once', async () => {
  const { id, upload, list, asBuyer } = await contract({
    side: 'buyer',
    seller_name: 'Sid Sample',
    txn_coordinator_name: 'Card Only',
  });
  const { document_id } = await upload('offer');
  expect((await list()).readers).toEqual([
    { name: 'Sam Sample', role: 'Agent', audiences: ['team', 'buyers', 'sellers', 'our-side', 'everyone'] },
    { name: 'Bea Sample', role: 'Buyer', audiences: ['buyers', 'our-side', 'everyone'] },
    { name: 'Sid Sample', role: 'Seller', audiences: ['sellers', 'everyone'] },
  ]);
  expect([await asBuyer.list(), (await asBuyer.download(document_id)).status]).toEqual([
    { Items: [], next: null },
    404,
  ]);

  await agent.patch('/contract/document', { contract_id: id, document_id, audience: 'our-side' });
  expect(await (await asBuyer.download(document_id)).text()).toBe('offer');
  expect([
    (await asBuyer.upload('mine')).status,
    (await asBuyer.withdraw(document_id)).status,
    (await asBuyer.zip()).status,
  ]).toEqual([403, 403, 403]);

  await agent.editContract(id, { buyer_email: null });
  expect([(await asBuyer.list()).error, (await asBuyer.download(document_id)).status]).toEqual([
    'Not Authorized to view this Contract',
    403,
  ]);
});

test('a coordinator who is removed during an upload adds nothing', async () => {
  const { id, stored } = await contract();
  await agent.patch('/sub-users', { email: agent.email, subscription_users: [buyer.email] });
  const sending = await halfSent(documentsOf(server, buyer, id), buyer);
  await agent.patch('/sub-users', { email: agent.email, subscription_users: [] });
  const [response] = await once(sending.end(Buffer.alloc(1000)), 'response');
  expect([response.resume().statusCode, stored(), incoming()]).toEqual([403, [], []]);
});

test('an upload that is too large, empty or cut off leaves nothing behind, and says why', async () => {
  const file = await contract();
  const tooLarge = { error: 'A document can be at most 50 MB. Nothing was saved.' };
  const announced = request(file.uploadAddress, {
    method: 'POST',
    headers: { authorization: agent.tokens.IdToken, 'content-length': MAX_DOCUMENT_BYTES + 1 },
  });
  announced.flushHeaders();
  const [refusal] = await once(announced, 'response');
  expect([refusal.statusCode, await json(refusal)]).toEqual([413, tooLarge]);
  announced.destroy();

  const unannounced = Readable.from([...Array(50).fill(Buffer.alloc(1024 * 1024)), Buffer.alloc(1)]);
  expect(await file.upload(unannounced)).toEqual({ status: 413, ...tooLarge });
  expect(await file.upload('')).toEqual({ status: 400, error: 'This file is empty.' });
  expect((await file.upload('offer', { step_id: 'no-such' })).error).toBe('This contract has no such step');
  expect((await file.upload('offer', {}, { 'content-type': 'multipart/form-data; boundary=x' })).status).toBe(
    400,
  );

  (await halfSent(file)).destroy();
  await vi.waitFor(() => expect(incoming()).toEqual([]), PATIENCE);
  expect([file.stored(), (await file.list()).Items, await claimsOn(file.id)]).toEqual([[], [], 0]);
});

test('nothing is taken while the disk has less free than its reserve', async () => {
  const folder = temporaryFolder();
  const taking = receive(
    { folder, reserveBytes: Number.MAX_SAFE_INTEGER },
    Readable.from(['offer']),
    async () => {},
  );
  await expect(taking).rejects.toMatchObject({
    status: 507,
    message: expect.stringContaining('disk is nearly full'),
  });
  expect(filesIn(folder)).toEqual([]);
});

test('an Idempotency-Key adds a file once, refuses another, and does not bring back a withdrawn one', async () => {
  const { upload, withdraw, list, stored } = await contract();
  const send = (content) => upload(content, {}, { 'idempotency-key': 'one' });
  const [first, second] = await Promise.all([send('offer'), send('offer')]);
  expect([first.status, second]).toEqual([201, first]);
  expect([(await send('another')).status, stored()]).toEqual([409, [sha256('offer')]]);
  await withdraw(first.document_id);
  expect([await send('offer'), stored(), (await list()).Items.length]).toEqual([first, [], 1]);
});

test('withdrawn content goes with its last holder on the contract, and never from another contract', async () => {
  const [one, other] = [await contract(), await contract()];
  const [first, second, elsewhere] = [
    await one.upload('offer'),
    await one.upload('offer'),
    await other.upload('offer'),
  ];
  await one.withdraw(first.document_id);
  expect(await (await one.download(first.document_id)).json()).toEqual({
    error: 'This document was withdrawn',
  });
  expect(await (await one.download(second.document_id)).text()).toBe('offer');
  await one.withdraw(second.document_id);
  expect([one.stored(), await (await other.download(elsewhere.document_id)).text()]).toEqual([[], 'offer']);
});

test('a withdrawal spares the same content while an upload of it is between the store and the log', async () => {
  const { upload, withdraw, download } = await contract();
  const first = await upload('offer');
  const put = hold('put', 'after');
  const again = upload('offer');
  await put.reached;
  expect((await withdraw(first.document_id)).status).toBe(200);
  put.release();
  expect(await (await download((await again).document_id)).text()).toBe('offer');
});

test('an upload on another server waits for a removal of the same content that is under way', async () => {
  const { id, upload, withdraw, download } = await contract();
  const second = await startProduct({ env: server.env, only: 'api' });
  try {
    const first = await upload('offer');
    const remove = hold('remove', 'before');
    const withdrawing = withdraw(first.document_id);
    await remove.reached;
    const again = documentsOf(second, await second.signIn(agent.email), id).upload('offer');
    const waiting = sql`select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'`;
    await vi
      .waitFor(async () => expect((await waiting.execute(server.db)).rows).toHaveLength(1), PATIENCE)
      .finally(remove.release);
    await withdrawing;
    expect(await (await download((await again).document_id)).text()).toBe('offer');
  } finally {
    await second.stop();
  }
});

test('the sweep removes what never reached the log, keeps what did, and leaves the unknown alone', async () => {
  const { id, upload, stored } = await contract();
  const append = deps.store.append;
  vi.spyOn(deps.store, 'append')
    .mockRejectedValueOnce(new StoreUnavailable('lost before'))
    .mockImplementationOnce((events) =>
      append(events).then(() => Promise.reject(new StoreUnavailable('lost after'))),
    );
  expect([(await upload('lost')).status, (await upload('landed')).status]).toEqual([503, 503]);
  writeFileSync(inStore(id, sha256('unknown')), 'unknown');
  mkdirSync(inStore('incoming'), { recursive: true });
  for (const name of ['abandoned', 'arriving']) writeFileSync(inStore('incoming', name), 'half');
  utimesSync(inStore('incoming', 'abandoned'), 0, 0);

  await sweep();
  expect([stored().length, incoming()]).toEqual([3, ['arriving']]);
  ahead = LEASE_MS;
  await sweep();
  expect([stored().sort(), await claimsOn(id)]).toEqual([['landed', 'unknown'].map(sha256).sort(), 0]);
  rmSync(inStore('incoming', 'arriving'));
});

test('an upload that stalled until its content was swept appends nothing', async () => {
  const { upload, list, stored } = await contract();
  const put = hold('put', 'after');
  const stalled = upload('offer');
  await put.reached;
  ahead = LEASE_MS;
  await sweep();
  put.release();
  expect([(await stalled).status, stored(), (await list()).Items]).toEqual([503, [], []]);
});

test('a withdrawal holds while the store is away, and the next sweep removes the content', async () => {
  const { upload, withdraw, download, stored } = await contract();
  const { document_id } = await upload('offer');
  const away = vi.spyOn(deps.documents, 'remove').mockRejectedValue(new StorageUnavailable('away'));
  expect([
    (await withdraw(document_id)).status,
    (await download(document_id)).status,
    stored().length,
  ]).toEqual([200, 404, 1]);
  away.mockRestore();
  await sweep();
  expect(stored()).toEqual([]);
});

test('altered or missing content is never served whole, and the same file mends it', async () => {
  const { id, upload, download } = await contract();
  const large = randomBytes(500_000);
  const [small, big] = [await upload('offer'), await upload(large)];
  writeFileSync(inStore(id, small.sha256), 'OFFER');
  writeFileSync(inStore(id, big.sha256), randomBytes(large.length));
  expect((await (await download(small.document_id)).json()).error).toContain('has been altered');
  await expect(download(big.document_id).then((response) => response.arrayBuffer())).rejects.toThrow();
  rmSync(inStore(id, small.sha256));
  expect((await (await download(small.document_id)).json()).error).toContain('is missing');

  expect((await upload('offer', { document_id: small.document_id })).version).toBe(big.version);
  expect(await (await download(small.document_id)).text()).toBe('offer');
});

test('the zip holds the history and every standing version, and verify names each difference in it', async () => {
  const { id, upload, withdraw, zip } = await contract();
  const { document_id } = await upload('draft');
  await upload('signed', { document_id, name: 'Señor.pdf' });
  await withdraw((await upload('wrong')).document_id);
  const path = join(temporaryFolder(), 'history.zip');
  async function check(bytes) {
    writeFileSync(path, bytes);
    const { isSigned, streams, files, zipped } = await readExport(path);
    return { isSigned, ...checkZippedFiles(streams[0].events, files, zipped) };
  }

  expect(await check(Buffer.from(await (await zip()).arrayBuffer()))).toEqual({
    isSigned: true,
    documents: 2,
    faults: [],
  });
  const whole = readFileSync(path);
  const { 'documents/001-v1-Offer.pdf': draft, ...rest } = unzipSync(whole);
  expect([Buffer.from(draft).toString(), Object.keys(rest)]).toEqual([
    'draft',
    ['history.pdf', 'history.csv', 'history.json', 'documents/001-v2-Señor.pdf'],
  ]);
  expect(
    (await check(zipSync({ ...rest, 'documents/001-v2-Señor.pdf': draft, 'documents/extra.pdf': draft })))
      .faults,
  ).toEqual([
    `documents/001-v2-Señor.pdf was altered: the history gives its SHA-256 as ${sha256('signed')}.`,
    'documents/extra.pdf is in the zip, but the history does not name it.',
    'documents/001-v1-Offer.pdf is missing from the zip.',
  ]);
  await expect(check(whole.subarray(0, -30))).rejects.toThrow('damaged or cut short');

  rmSync(inStore(id, sha256('draft')));
  const lacking = unzipSync(Buffer.from(await (await zip()).arrayBuffer()));
  expect(Buffer.from(lacking['documents/MISSING.txt']).toString()).toContain('001-v1-Offer.pdf');
});

test("a plan's required documents reach the contract, and the broker sees the file until it has them", async () => {
  const broker = await server.user('broker');
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
  await broker.post('/brokerage/invite', { email: agent.email });
  await agent.post('/brokerage/join', { brokerage_id, contract_ids: [] });
  const steps = DEFAULT_PLAN.steps.map((step) =>
    ['accepted', 'inspection'].includes(step.id) ? { ...step, document: 'required' } : step,
  );
  const { body: plan } = await agent.post('/plan', { name: 'With papers', agent_email: agent.email, steps });
  const { id, upload } = await contract({ plan: plan.plan_id });
  const lacking = async (query = {}) =>
    (await broker.get('/brokerage/missing-documents', query)).body.Items.map((file) => [
      file.contract_id,
      file.missing.map(({ step_id }) => step_id),
    ]);

  expect([
    await lacking(),
    await lacking({ steps: 'completed' }),
    await lacking({ agent: buyer.email }),
  ]).toEqual([[[id, ['accepted', 'inspection']]], [[id, ['accepted']]], []]);
  const { document_id } = await upload('offer', { step_id: 'accepted' });
  expect(await lacking({ steps: 'completed' })).toEqual([]);
  await upload('report', { step_id: 'inspection' });
  expect(await lacking()).toEqual([]);

  const asBroker = documentsOf(server, broker, id);
  expect([
    (await asBroker.download(document_id)).status,
    (await asBroker.withdraw(document_id)).status,
  ]).toEqual([200, 403]);
  expect((await agent.get('/brokerage/missing-documents')).status).toBe(403);
});
