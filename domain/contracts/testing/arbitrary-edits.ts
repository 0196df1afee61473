import fc from 'fast-check';
import { addDays } from '../../calendar/dates.ts';
import { STEP_STATUSES } from '../step.ts';

export const PEOPLE = ['a@example.com', 'b@example.com', 'c@example.com'];

const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const rarely = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, arbitrary);
const date = fc.integer({ min: 0, max: 80 }).map((days) => addDays('2027-02-15', days));
const person = fc.constantFrom(...PEOPLE, null);
const text = fc.constantFrom('', 'one', 'two <b>"é"</b>');

const stepEdit = fc
  .tuple(
    fc.integer({ min: 1, max: 13 }),
    some({
      due_date: rarely(date),
      status: fc.constantFrom(...STEP_STATUSES),
      completed_on: rarely(date),
      comments: text,
      internal_note: text,
    }),
  )
  .map(([step, fields]) => ({ step, ...fields }));

const finishAll = fc
  .array(fc.constantFrom('Completed', 'Not required'), { minLength: 13, maxLength: 13 })
  .map((statuses) => ({ steps: statuses.map((status, index) => ({ step: index + 1, status })) }));

/** Bodies for `PATCH /contract`, most of them valid. */
export const arbitraryEdit = fc.oneof(
  { weight: 4, arbitrary: fc.record({ steps: fc.array(stepEdit, { maxLength: 3 }) }) },
  {
    weight: 3,
    arbitrary: some({
      closing_date: rarely(date),
      contract_acceptance_date: rarely(date),
      sale_price: fc.constantFrom(null, 0, 450000, 312500.55),
      state: rarely(fc.constantFrom('AZ', 'TX', 'HI')),
      side: rarely(fc.constantFrom('buyer', 'seller', 'both')),
      buyer_name: text,
      buyer_email: person,
      co_buyer_email: person,
      seller_email: person,
      txn_coordinator_email: person,
    }),
  },
  finishAll,
);
