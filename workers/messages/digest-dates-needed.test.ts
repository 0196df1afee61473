import { expect, test } from 'vitest';
import { namesOf, openOffice } from './testing/office.ts';

// Its steps are next due on March 11, so nothing else calls for a digest on this day.
const QUIET_MORNING = '2027-03-05T15:00:00.000Z';
const OHIO = { city: 'Columbus', state: 'OH', zipcode: '43215', buyer_email: 'ann@example.com' };
const DONE = { steps: [2, 3].map((step) => ({ step, status: 'Completed', completed_on: '2027-03-02' })) };

test('the team alone hears of the dates that are needed, every day until they are answered', async () => {
  const office = await openOffice();
  await office.changeTeam('TeamMemberAdded', { email: 'tc@example.com', side: 'both' });
  const id = await office.addContract(OHIO);
  await office.edit(id, DONE);

  const mails = await office.remind(QUIET_MORNING);
  expect(namesOf(mails)).toEqual(['agent', 'tc']);
  expect(mails[0].subject).toBe('12 Example St: dates needed');
  expect(mails[0].text).toContain('Inspection period ends; Financing contingency ends');
  expect(namesOf(await office.remind('2027-03-06T15:00:00.000Z'))).toEqual(['agent', 'tc']);

  const stepIds = ['inspection-deadline', 'financing-deadline', 'appraisal-deadline'];
  await office.record(office.deps.contracts, id, 'DatesWaived', {
    steps: stepIds.map((id) => ({ id, title: id })),
    leftOut: stepIds,
  });
  expect(await office.remind('2027-03-07T15:00:00.000Z')).toEqual([]);
});

test("a client's digest says nothing of them", async () => {
  const office = await openOffice();
  await office.addContract(OHIO);
  const [agent, ann] = await office.remind('2027-03-02T15:00:00.000Z');
  expect([agent, ann].map(({ text }) => text.includes('needed'))).toEqual([true, false]);
});
