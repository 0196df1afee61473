import { expect, test } from 'vitest';
import { runsOf } from './runs.ts';

const sent = [{ type: 'ReminderSent', activity: 1, actor: { kind: 'system' } }];
const failed = [{ ...sent[0], type: 'ReminderFailed' }];
const exported = [{ type: 'HistoryExported', activity: 2, actor: { kind: 'user' } }];
const numbered = [{ type: 'FileNumberAssigned', activity: null, actor: { kind: 'system' } }];

test('routine mail shares a run, and a failure, a change or an act of a person never joins one', () => {
  const runs = runsOf([sent, sent, failed, sent, exported, numbered, sent, sent, sent]);
  expect(runs.map((run) => run.length)).toEqual([2, 1, 1, 1, 1, 3]);
});
