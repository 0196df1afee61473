import { expect, test, vi } from 'vitest';
import { seal } from '#event-store/chain.ts';
import { smtpReply } from '../outbox/testing/smtp-server.ts';
import { changeSettings } from '../people/recipients.ts';
import { queueDigests } from './queue-digests.ts';
import { remind } from './remind.ts';
import { remindersJob } from './reminders-job.ts';
import { AGENT, namesOf, openOffice } from './testing/office.ts';

const NEW_YORK = { city: 'Albany', state: 'NY', zipcode: '12207' };
const running = new AbortController().signal;

test("a digest goes from seven in the person's zone, and once that day", async () => {
  const office = await openOffice();
  await office.addContract();
  const counts = [];
  for (const at of [
    '02T06:59:59',
    '02T07:00:00',
    '02T07:00:00',
    '02T23:59:59',
    '03T00:00:00',
    '03T23:59:59',
  ]) {
    counts.push((await office.remind(`2027-03-${at}-07:00`)).length);
  }
  expect(counts).toEqual([0, 1, 0, 0, 0, 1]);
});

test.each([
  ['spring', '2027-03-13T05:00Z', ['2027-03-13T12:00', '2027-03-14T11:00', '2027-03-15T11:00']],
  ['autumn', '2027-11-06T04:00Z', ['2027-11-06T11:00', '2027-11-07T12:00', '2027-11-08T12:00']],
])(
  'when the clocks change in %s, each day still has exactly one, at seven',
  async (_season, start, expected) => {
    const office = await openOffice();
    await office.addContract(NEW_YORK);
    const sentAt = [];
    for (let hour = 0; hour < 72; hour++) {
      const at = new Date(Date.parse(start) + hour * 3_600_000).toISOString();
      sentAt.push(...(await office.remind(at)).map(() => at.slice(0, 16)));
    }
    expect(sentAt).toEqual(expected);
  },
);

test('the zone is their own, else that of their oldest open contract; steps stay on the calendar of the property', async () => {
  const office = await openOffice();
  await office.addContract({ ...NEW_YORK, buyer_email: 'ann@example.com' });
  await office.addContract({ buyer_email: 'bob@example.com', seller_email: 'kiwi@example.com' });
  await changeSettings(office.deps.db, 'kiwi@example.com', { time_zone: 'Pacific/Auckland' });

  expect(namesOf(await office.remind('2027-03-02T07:00-05:00'))).toEqual(['agent', 'ann']);
  expect(namesOf(await office.remind('2027-03-02T07:00-07:00'))).toEqual(['bob']);
  const [kiwi, ...others] = await office.remind('2027-03-03T07:00+13:00');
  expect(others).toEqual([]);
  expect(kiwi.text).toContain('Your reminders for Wednesday, Mar 3');
  expect(kiwi.text).toContain('Due today · Tuesday, Mar 2');
});

test('nothing due means no mail, and does not use up the day', async () => {
  const office = await openOffice();
  await office.addContract();
  expect(await office.remind('2027-02-26T08:00-07:00')).toEqual([]);
  await office.addContract({ contract_acceptance_date: '2027-02-26' });
  expect(await office.remind('2027-02-26T15:00-07:00')).toHaveLength(1);
});

test.each(['2020', '2040'])(
  'a digest for %s is sent, as of then, by a worker on the real clock',
  async (year) => {
    const office = await openOffice();
    await office.addContract({ contract_acceptance_date: `${year}-03-01`, closing_date: `${year}-04-15` });
    await queueDigests(office.deps, { at: `${year}-03-02T14:00:00.000Z` });
    await office.mailer.job.run(running);
    expect(office.smtp.received).toMatchObject([{ subject: '12 Example St: 1 step due today, 1 due soon' }]);
  },
);

test("after downtime only that day's digest is sent: an unsent one expires with its day", async () => {
  const office = await openOffice();
  await office.addContract();
  office.setClock('2027-03-02T07:00-07:00');
  await remindersJob(office.deps).run(running);

  for (const restart of ['2027-03-03T00:00:01-07:00', '2027-03-05T16:00-07:00', '2027-03-05T17:00-07:00']) {
    office.setClock(restart);
    await remindersJob(office.deps).run(running);
    await office.mailer.job.run(running);
  }
  expect(office.smtp.received).toMatchObject([
    { text: expect.stringContaining('Your reminders for Friday, Mar 5') },
  ]);
});

/** Runs the job and the mailer at a time in Phoenix, and gives who was mailed. */
function jobOf(office, db = office.deps.db) {
  const job = remindersJob({ ...office.deps, db });
  return async (time) => {
    office.setClock(`${time}-07:00`);
    await job.run(running);
    await office.mailer.job.run(running);
    return namesOf(office.smtp.received.splice(0));
  };
}

test('the job notices a new contract and a new morning, and otherwise queries no view', async () => {
  const office = await openOffice();
  const transformQuery = vi.fn(({ node }) => node);
  const db = office.deps.db.withPlugin({ transformQuery, transformResult: async ({ result }) => result });
  const run = jobOf(office, db);
  const sentAt = (time) => run(`2027-03-02T${time}`);

  await office.addContract();
  expect(await sentAt('06:58')).toEqual([]);
  expect(transformQuery).toHaveBeenCalled();
  transformQuery.mockClear();
  expect(await sentAt('06:59')).toEqual([]);
  expect(transformQuery).not.toHaveBeenCalled();
  expect(await sentAt('07:00')).toEqual(['agent']);
  await office.addContract({}, 'bo@example.com');
  expect(await sentAt('07:01')).toEqual(['bo']);
});

test('after more than a thousand events, the job still looks only at the contracts that changed', async () => {
  const office = await openOffice();
  const transformQuery = vi.fn(({ node }) => node);
  const db = office.deps.db.withPlugin({ transformQuery, transformResult: async ({ result }) => result });
  const run = jobOf(office, db);
  const askedAboutAgent = () => JSON.stringify(transformQuery.mock.calls.splice(0)).includes(AGENT);
  await office.addContract();
  expect(await run('2027-03-02T07:00')).toEqual(['agent']);
  // The log records that digest, which is a change too.
  expect([await run('2027-03-02T07:01'), askedAboutAgent()]).toEqual([[], true]);

  const burst = Array.from({ length: 1200 }, () => ({ type: 'Counted', data: {} }));
  const actor = { kind: 'system' };
  const envelope = { commandId: 'burst', actor, actingFor: null, recordedAt: office.deps.clock() };
  await office.deps.store.append(seal(burst, { ...envelope, stream: 'tally-burst' }));
  await office.addContract({}, 'bo@example.com');
  expect([await run('2027-03-02T07:02'), askedAboutAgent()]).toEqual([['bo'], false]);
});

test.each([
  ['on time', '2027-03-02', '2027-03-03'],
  ['late', '2027-03-08', '2027-03-09'],
])(
  'a contract that is entered %s tells its team at once, and its buyer from the next morning',
  async (_, day, next) => {
    const office = await openOffice();
    const sentAt = jobOf(office);
    office.setClock(`${day}T10:00-07:00`);
    await office.addContract({ buyer_email: 'ann@example.com' });
    expect(await sentAt(`${day}T10:01`)).toEqual(['agent']);
    expect(await sentAt(`${day}T23:45`)).toEqual([]);
    expect(await sentAt(`${next}T07:00`)).toEqual(['agent', 'ann']);
  },
);

test('an address that is added later hears from the next morning, and holds up nobody else', async () => {
  const office = await openOffice();
  const sentAt = jobOf(office);
  office.setClock('2027-03-01T10:00-07:00');
  const id = await office.addContract({ buyer_email: 'ann@example.com' });
  office.setClock('2027-03-02T06:00-07:00');
  await office.edit(id, { seller_email: 'bo@example.com', buyer_name: 'Ann' });
  expect(await sentAt('2027-03-02T07:00')).toEqual(['agent', 'ann']);
  expect(await sentAt('2027-03-03T07:00')).toEqual(['agent', 'ann', 'bo']);
});

test('three workers at once send one digest', async () => {
  const office = await openOffice();
  await office.addContract({ buyer_email: 'ann@example.com' });
  await Promise.all([1, 2, 3].map(() => office.remind('2027-03-02T07:00-07:00')));
  expect(namesOf(office.smtp.received)).toEqual(['agent', 'ann']);
});

test('remind reports a failure, and a second run sends only what is still owed', async () => {
  const office = await openOffice();
  await office.addContract({ buyer_email: 'ann@example.com' });
  const run = () => remind(office.deps, office.mailer, '2027-03-02T14:00:00.000Z');
  office.smtp.onRecipient = (address) => address === AGENT && Promise.reject(smtpReply(451, 'Try later'));
  expect(await run()).toEqual({
    sent: 1,
    failed: 1,
    failures: [{ to: AGENT, error: '451 Try later', willRetry: true }],
  });
  office.smtp.onRecipient = undefined;
  expect(await run()).toEqual({ sent: 1, failed: 0, failures: [] });
  expect(namesOf(office.smtp.received)).toEqual(['agent', 'ann']);
});

test("yesterday's undelivered digest is neither sent nor reported by today's remind", async () => {
  const office = await openOffice();
  await office.addContract();
  office.smtp.onRecipient = () => Promise.reject(smtpReply(451, 'Try later'));
  await office.remind('2027-03-02T07:00-07:00');
  office.smtp.onRecipient = undefined;

  expect(await remind(office.deps, office.mailer, '2027-03-03T14:00:00.000Z')).toEqual({
    sent: 1,
    failed: 0,
    failures: [],
  });
  expect(office.smtp.received).toMatchObject([
    { text: expect.stringContaining('Your reminders for Wednesday') },
  ]);
});
