import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays } from '../calendar/dates.ts';
import { lastsPast } from '../contracts/awaited.ts';
import { isPressing } from '../contracts/change-plan/unsettled.ts';
import { arbitraryEdit } from '../contracts/testing/arbitrary-edits.ts';
import { created } from '../contracts/testing/scenario.ts';
import { datesAsked, digestWindows, dueSteps } from './due-steps.ts';

test('a stored window is open exactly when the digest has something to say, and knows its first date', () => {
  const moment = fc.record({
    date: fc.integer({ min: 0, max: 80 }).map((days) => addDays('2027-02-20', days)),
    time: fc.constantFrom('00:00', '07:00', '17:00', '23:59'),
  });
  const edits = fc.array(arbitraryEdit, { maxLength: 3 });
  const outcomes = new Set();
  fc.assert(
    fc.property(edits, fc.constantFrom('agent', 'buyer', 'party'), moment, (earlier, relation, now) => {
      const deal = created();
      for (const edit of earlier) deal.edit(edit);
      const contract = deal.stateAt();
      const open = digestWindows(contract, relation).filter(
        (window) => (window.from ?? now.date) <= now.date && lastsPast(window, now),
      );
      const [first] = dueSteps(contract, relation, now);
      expect(open.length > 0).toBe(first !== undefined || isPressing(datesAsked(contract, relation)));
      if (first) expect(open[0].due).toBe(first.due_date);
      outcomes.add(open.length > 0);
    }),
    { seed: 17, numRuns: 300 },
  );
  expect(outcomes.size).toBe(2);
});
