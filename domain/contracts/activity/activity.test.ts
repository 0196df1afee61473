import { expect, test } from 'vitest';
import { fold } from '../../aggregate.ts';
import { chooseReminders } from '../../messages/choose-reminders.ts';
import { recordReminder } from '../../messages/record-reminder.ts';
import { activityAggregate, activityOf } from './activity.ts';

const email = 'ann@example.com';
const recordedAt = '2027-03-05T14:00:00.000Z';
const given = (...events) =>
  fold(
    activityAggregate,
    events.map(([type, data]) => ({ type, data: { email, ...data }, recordedAt })),
  );

test("a day's digest is recorded once, even after a later day's", () => {
  const activity = given(['ReminderSent', { day: '2027-03-04' }], ['ReminderSent', { day: '2027-03-05' }]);
  expect(recordReminder(activity, { email, day: '2027-03-04', error: null }).events).toEqual([]);
  expect(
    recordReminder(activity, { email: 'bob@example.com', day: '2027-03-04', error: null }).events,
  ).toEqual([{ type: 'ReminderSent', data: { email: 'bob@example.com', day: '2027-03-04' } }]);
});

test('a failure shows until a later digest is sent', () => {
  const failed = ['ReminderFailed', { day: '2027-03-04', reason: '550 No such user' }];
  expect(activityOf(given(failed), email).failure).toEqual({ at: recordedAt, reason: '550 No such user' });
  expect(activityOf(given(failed, ['ReminderSent', { day: '2027-03-05' }]), email)).toMatchObject({
    failure: null,
    lastSentAt: recordedAt,
  });
});

test('only a changed choice is an event', () => {
  const typesOf = (activity, stop) => chooseReminders(activity, email, stop).events.map(({ type }) => type);
  expect(typesOf(given(), null)).toEqual([]);
  expect(typesOf(given(), 'stopped')).toEqual(['RemindersStopped']);
  expect(typesOf(given(['RemindersStopped']), 'stopped')).toEqual([]);
  expect(typesOf(given(['RemindersStopped']), 'not-me')).toEqual(['RecipientDisowned']);
  expect(typesOf(given(['RecipientDisowned']), null)).toEqual(['RemindersResumed']);
});
