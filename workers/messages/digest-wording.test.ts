import { expect, test } from 'vitest';
import { MAX_DIGEST_CONTRACTS } from './digest-letter.ts';
import { AGENT, openOffice } from './testing/office.ts';

const tasksIn = (mail) =>
  [...mail.text.matchAll(/^ {2}\* (.*)\n {4}(.*)/gm)].map(([, title, due]) => [title, due]);

test('it lists what is overdue, due today and due in the next two days, and a step due today is not overdue', async () => {
  const office = await openOffice();
  const id = await office.addContract();
  await office.edit(id, {
    steps: [
      { step: 1, status: 'In-progress' },
      { step: 4, due_date: '2027-03-04', status: 'In-progress' },
      { step: 5, due_date: '2027-03-05' },
      { step: 8, due_date: '2027-03-02', status: 'Completed' },
      { step: 9, due_date: '2027-03-02', status: 'Not required' },
    ],
  });
  // It is already March 3 in UTC.
  const [mail] = await office.remind('2027-03-02T23:30-07:00');
  expect(tasksIn(mail)).toEqual([
    ['Contract Accepted', 'Overdue by 1 day · Monday, Mar 1'],
    ['Open Escrow File - Earnest money deposited', 'Due today · Tuesday, Mar 2'],
    ['Inspection Scheduled', 'Due tomorrow · Wednesday, Mar 3'],
    ['Inspection Completed', 'Due in 2 days · Thursday, Mar 4'],
  ]);
  expect(mail.subject).toBe('12 Example St: 1 step overdue, 1 due today, 2 due soon');
  expect(mail.text).toContain('44 days to closing on Thursday, Apr 15');
});

test("it names the verified agent and warns of wire fraud, and holds no comment, note or other person's address", async () => {
  const office = await openOffice();
  const id = await office.addContract({ buyer_email: 'ann@example.com', seller_email: 'sam@example.com' });
  await office.edit(id, {
    steps: [{ step: 2, comments: 'Lockbox secret', internal_note: 'Floor price secret' }],
  });
  const mails = await office.remind('2027-03-02T07:00-07:00');

  expect(mails).toHaveLength(3);
  for (const { text, html } of mails) {
    expect(text + html).not.toMatch(/secret|sam@|ann@/);
    expect([text, html]).toEqual([
      expect.stringMatching(/wire fraud/i),
      expect.stringMatching(/wire fraud/i),
    ]);
  }
  expect(mails[1].text).toContain(`Agent: Dana Reyes, ${AGENT} (verified address)`);
  expect(mails.map(({ text }) => text.includes('Tuesday, Mar 2 · Up to the buyer'))).toEqual([
    false,
    true,
    true,
  ]);
  expect(mails.map(({ headers }) => headers['reply-to'])).toEqual([undefined, AGENT, AGENT]);
  expect(mails.map(({ text }) => text.includes('This is not me'))).toEqual([false, true, true]);
});

test('a digest too long for one mail keeps the most urgent contracts, says so, and warns first', async () => {
  const office = await openOffice();
  await office.addContract({ address: '9 Later Ln', contract_acceptance_date: '2027-03-03' });
  await Promise.all(Array.from({ length: MAX_DIGEST_CONTRACTS }, () => office.addContract()));
  const [{ text }] = await office.remind('2027-03-02T07:00-07:00');

  expect(text.match(/^12 Example St/gm)).toHaveLength(MAX_DIGEST_CONTRACTS);
  expect(text).not.toContain('Later Ln');
  expect(text).toContain('Steps are also due on 1 more contract,');
  expect(text.search(/wire fraud/i)).toBeLessThan(text.indexOf('12 Example St'));
});
