import fc from 'fast-check';
import { expect, test } from 'vitest';
import { historyOf } from '../history/history.ts';
import { isDone } from './step.ts';
import { arbitraryEdit } from './testing/arbitrary-edits.ts';
import { created } from './testing/scenario.ts';

/** Edits, each beginning from a version up to a few behind, or from none. */
const edits = fc.array(fc.tuple(arbitraryEdit, fc.option(fc.nat(5), { nil: undefined })), {
  maxLength: 25,
  size: 'max',
});

test('any sequence of edits keeps a contract whole', () => {
  const seen = new Set();
  fc.assert(
    fc.property(edits, (sequence) => {
      const contract = created();
      for (const [edit, behind] of sequence) {
        const version = behind === undefined ? undefined : Math.max(1, contract.events.length - behind);
        const decision = contract.edit({ ...edit, version });
        seen.add(decision.refusal?.reason);
        for (const { type } of decision.events ?? []) seen.add(type);

        const record = contract.record();
        expect(record.contract_status).toBe(record.steps.every(isDone) ? 'Closed' : 'Pending');
        expect(record.closed_on !== null).toBe(
          record.contract_status === 'Closed' || record.steps[11].status === 'Completed',
        );
        expect(record.closing_date > record.contract_acceptance_date).toBe(true);
        expect(record.steps.slice(11).map((step) => step.due_date)).toEqual([
          record.closing_date,
          record.closing_date,
        ]);
        expect(
          record.steps.filter((step) => (step.status === 'Completed') !== (step.completed_on !== null)),
        ).toEqual([]);
        expect(contract.edit(record)).toEqual({ ok: true, events: [] });
      }
      expect(historyOf(contract.events).filter(({ changes }) => changes.length === 0)).toEqual([]);
    }),
    { seed: 1, numRuns: 150 },
  );
  // The sequences must have reached the hard cases.
  expect([...seen]).toEqual(
    expect.arrayContaining(['conflict', 'invalid', 'ContractClosed', 'ContractReopened', 'PartyRemoved']),
  );
});

test('of two edits from one version, the first is never overwritten', () => {
  const changesOf = (entries) => entries.flatMap(({ changes }) => changes);
  // These follow from other fields, so either edit may move them.
  const derived = (change) =>
    ['contract_status', 'closed_on', 'completed_on', 'time_zone'].includes(change.field) || change.step === 1;
  fc.assert(
    fc.property(arbitraryEdit, arbitraryEdit, (first, second) => {
      const contract = created();
      contract.edit({ ...first, version: 1 });
      const afterFirst = contract.events.length;
      contract.edit({ ...second, version: 1 });
      const history = historyOf(contract.events);
      const [theirs, mine] = [history.slice(1, afterFirst), history.slice(afterFirst)].map(changesOf);
      const overwritten = theirs.filter(
        (a) => !derived(a) && mine.some((b) => a.field === b.field && a.step === b.step),
      );
      expect(overwritten).toEqual([]);
    }),
    { seed: 2, numRuns: 500 },
  );
});
