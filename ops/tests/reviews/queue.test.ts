import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { accept } from '#domain/decision.ts';
import { readMail, waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { OFFER, useDesk } from './testing/desk.ts';

const desk = useDesk();

const mailTo = (user, subject) => waitForMail(desk.server.mailFolder, user.email, { subject });

test('a returned document tells the team, comes back mended, and completes the file', async () => {
  const office = await desk.office([OFFER]);
  const { agent, coordinator, broker } = office;
  const file = await office.file({ buyer_email: 'buyer@example.com' });
  const document_id = await file.upload({ item_id: 'offer' });
  expect((await office.queue()).Items).toMatchObject([
    { contract_id: file.contract_id, document_id, version: 1, items: [OFFER], returned: null },
  ]);

  expect((await file.sendBack(document_id, { note: ' ' })).body.fields).toEqual({
    note: 'Say what the team must mend',
  });
  await file.sendBack(document_id);
  expect([await file.states(), (await office.queue()).total]).toEqual([{ offer: 'returned' }, 0]);
  for (const user of [agent, coordinator]) {
    const mail = await mailTo(user, /4120 E Sample Rd: your broker returned Offer.pdf/);
    expect(mail).toMatchObject({
      replyTo: broker.email,
      text: expect.stringContaining('Page 9 lacks initials'),
    });
    expect((await office.wanted(user))[0].wanted).toMatchObject([
      { state: 'returned', document_id, by: broker.email, note: 'Page 9 lacks initials' },
    ]);
  }
  const signOff = await file.rule('review', { version: (await file.read()).version });
  expect([signOff.status, (await file.checklist()).complete]).toEqual([409, false]);

  await file.upload({ document_id });
  expect(await office.wanted()).toEqual([]);
  expect((await office.queue()).Items).toMatchObject([
    { version: 2, returned: { note: 'Page 9 lacks initials' } },
  ]);
  const { version: before } = await file.read();
  await file.approve(document_id, { version: 2 });
  expect(await file.checklist()).toMatchObject({ complete: true, Items: [{ state: 'approved' }] });
  expect(await file.checklist({ version: before })).toMatchObject({ Items: [{ state: 'submitted' }] });
  expect(
    (await file.history()).filter(({ type }) => /^Document(Returned|Approved)/.test(type)),
  ).toMatchObject([
    { sentence: expect.stringMatching(/^Returned version 1 /), why: 'Page 9 lacks initials' },
    { sentence: expect.stringMatching(/^Approved version 2 .*SHA-256/), actor: { email: broker.email } },
  ]);
  expect(await readMail(desk.server.mailFolder, 'buyer@example.com')).toEqual([]);
});

test('another document for the same item answers a return too', async () => {
  const office = await desk.office([OFFER]);
  const file = await office.file();
  await file.sendBack(await file.upload({ item_id: 'offer' }));
  const second = await file.upload({ item_id: 'offer' });
  expect((await office.queue()).Items).toMatchObject([
    { document_id: second, returned: { by: office.broker.email } },
  ]);
  await file.approve(second);
  expect((await file.checklist()).complete).toBe(true);
});

test('a document that no item asks for keeps a file from being complete only once it is returned', async () => {
  const office = await desk.office([OFFER]);
  const file = await office.file();
  await file.approve(await file.upload({ item_id: 'offer' }));
  const extra = await file.upload();
  const verdicts = async () => [
    (await file.checklist()).complete,
    (await office.broker.get('/reports', { scope: 'brokerage' })).body.files.incomplete.count,
  ];
  expect(await verdicts()).toEqual([true, 0]);
  await file.sendBack(extra);
  expect(await verdicts()).toEqual([false, 1]);
  expect((await office.broker.get('/brokerage/missing-documents')).body.Items).toMatchObject([
    { items: [{ item_id: null, name: 'Offer.pdf', state: 'returned' }] },
  ]);
});

test('an approval holds for the version and the item that the broker saw, and no other', async () => {
  const office = await desk.office([OFFER, { item_id: 'agency', name: 'Agency disclosure' }]);
  const file = await office.file();
  const document_id = await file.upload({ item_id: 'offer' });
  const move = (item_id) =>
    office.agent.patch('/contract/document', { contract_id: file.contract_id, document_id, item_id });
  const was = { state: 'submitted', item_ids: ['offer'] };

  await move('agency');
  expect((await file.approve(document_id, { was })).status).toBe(409);
  await file.approve(document_id, { item_id: 'offer' });
  expect(await file.states()).toEqual({ offer: 'approved', agency: 'missing' });
  await move('agency');
  expect(await file.states()).toEqual({ offer: 'missing', agency: 'submitted' });
  await move('offer');

  await file.upload({ document_id });
  expect(await file.states()).toEqual({ offer: 'submitted', agency: 'missing' });
  const stale = await file.approve(document_id);
  expect([stale.status, stale.body.conflicts[0].theirs]).toEqual([409, 2]);
  expect((await file.approve(document_id, { version: 3 })).status).toBe(404);
});

test("a second broker's decision does not silently replace the first, and the same one changes nothing", async () => {
  const office = await desk.office();
  const file = await office.file();
  const document_id = await file.upload();
  const was = { state: 'submitted', item_ids: [] };
  const { version } = (await file.sendBack(document_id, { was })).body;
  const late = await file.approve(document_id, { was }, office.partner);
  expect([late.status, late.body.error]).toEqual([
    409,
    `${office.broker.email} has returned this document since you opened it`,
  ]);
  expect((await file.sendBack(document_id, { was }, office.partner)).body.version).toBe(version);
  await file.approve(document_id, {}, office.partner);
  expect((await file.checklist()).other_documents).toMatchObject([
    { state: 'approved', by: office.partner.email },
  ]);
});

test('the queue is oldest first, in pages, and late after the business days of the review period', async () => {
  const office = await desk.office();
  const [first, second] = [await office.file(), await office.file()];
  const ids = [await second.upload(), await first.upload()];
  await office.moveTo('2027-03-05T19:00:00Z');
  ids.push(await second.upload());

  const page = await office.queue({ limit: 2 });
  const rest = await office.queue({ cursor: page.next });
  expect([...page.Items, ...rest.Items].map((each) => [each.document_id, each.due_on])).toEqual([
    [ids[0], '2027-03-08'],
    [ids[1], '2027-03-08'],
    [ids[2], '2027-03-10'],
  ]);
  expect((await office.queue({ contract_id: first.contract_id })).total).toBe(1);

  await office.moveTo('2027-03-09T06:59:00Z');
  expect(await office.queue()).toMatchObject({ total: 3, late: 0, review_days: 3 });
  await office.moveTo('2027-03-09T07:00:00Z');
  const { Items, late } = await office.queue();
  expect([late, Items.map(({ overdue }) => overdue)]).toEqual([2, [true, true, false]]);
  await office.broker.patch('/brokerage/policy', { review_days: 1 });
  expect((await office.queue()).late).toBe(3);
});

test('a withdrawn document, a deleted contract and a released one leave the queue', async () => {
  const office = await desk.office();
  const files = [await office.file(), await office.file(), await office.file()];
  const ids = await Promise.all(files.map((file) => file.upload()));
  await files[0].as(office.agent).withdraw(ids[0]);
  await office.agent.patch('/contract/archive', {
    contract_id: files[1].contract_id,
    contract_archive_notes: 'Twice',
  });
  await files[2].rule('release', {});
  expect(await office.queue()).toMatchObject({ Items: [], total: 0 });
  const statuses = await Promise.all(
    files.map(async (file, index) => (await file.approve(ids[index])).status),
  );
  expect(statuses).toEqual([409, 404, 403]);
});

test('whatever else a broker writes reaches the team, and nobody who has left it', async () => {
  const office = await desk.office();
  const { agent, coordinator } = office;
  const file = await office.file();
  await agent.patch('/sub-users', { subscription_users: [] });
  await file.approve(await file.upload(), { note: 'Use the new form next time' });
  expect((await mailTo(agent, /approved Offer.pdf, with a note/)).text).toContain(
    'Use the new form next time',
  );
  await file.rule('checklist/request', { name: 'Septic report', reason: 'It has a tank' });
  expect((await mailTo(agent, /asks for Septic report/)).text).toContain('It has a tank');
  await file.rule('review', { version: (await file.read()).version, note: 'Mind the initials' });
  expect((await mailTo(agent, /signed off the file/)).text).toContain('Mind the initials');

  const { rows } = await sql`select key from mail_outbox where key like ${`%${coordinator.email}`}`.execute(
    desk.server.db,
  );
  expect(rows.filter(({ key }) => /^(approval|document|sign-off)/.test(key))).toEqual([]);
  expect(await office.wanted(coordinator)).toEqual([]);
});

test('a client who is shown a document sees nothing of its review', async () => {
  const office = await desk.office([OFFER]);
  const buyer = await desk.server.user('buyer');
  const file = await office.file({ buyer_email: buyer.email });
  await file.sendBack(await file.upload({ item_id: 'offer', audience: 'everyone' }));
  const seen = [await file.as(buyer).list(), await buyer.readContract(file.contract_id)];
  expect(seen[0].Items).toHaveLength(1);
  expect(JSON.stringify(seen)).not.toMatch(/initials|returned|"offer"/);
});

test('a sign-off approves no document, unlike one that was stored in format 1', async () => {
  const office = await desk.office();
  const file = await office.file();
  await file.upload();
  await file.rule('review', { version: (await file.read()).version });
  expect((await office.queue()).total).toBe(1);
  const by = office.broker.email;
  await desk.server.product.deps.contracts.execute(file.contract_id, {
    actor: { kind: 'user', email: by },
    decide: ({ version }, at) =>
      accept({ type: 'ContractReviewed', data: { by, at, note: '', reviewedVersion: version } }),
  });
  expect((await file.checklist()).other_documents).toMatchObject([{ state: 'approved', by }]);
});

test.each([{ address: '77 Other Way' }, { side: 'both' }, { contract_acceptance_date: '2027-02-20' }])(
  'a sign-off does not cover a later change of %o',
  async (change) => {
    const file = await (await desk.office()).file();
    await file.rule('review', { version: (await file.read()).version });
    expect((await file.read()).filing.review_state).toBe('current');
    await file.edit(change);
    expect((await file.read()).filing.review_state).toBe('outdated');
  },
);

test("the auditor's zip says where each item and document stands", async () => {
  const office = await desk.office([
    OFFER,
    { item_id: 'lead', name: 'Lead paint' },
    { item_id: 'hoa', name: 'HOA' },
  ]);
  const file = await office.file();
  await file.sendBack(await file.upload({ item_id: 'offer' }));
  await file.upload({ name: 'Extra.txt' });
  await file.rule('checklist/waive', { item_id: 'lead', reason: 'Built in 1994' });
  const headers = { authorization: office.broker.tokens.IdToken };
  const reply = await fetch(`${desk.server.url}/api/brokerage/export`, { headers });
  const zip = unzipSync(new Uint8Array(await reply.arrayBuffer()));
  const rows = parse(Buffer.from(zip['checklists.csv']), { bom: true, columns: true });
  expect(
    rows.map((row) => [row['Checklist item'], row.State, row.Document in zip, row['Note or reason']]),
  ).toEqual([
    ['Purchase contract', 'Returned', true, 'Page 9 lacks initials'],
    ['Lead paint', 'Waived', false, 'Built in 1994'],
    ['HOA', 'Missing', false, ''],
    ['', 'In review', true, ''],
  ]);
});
