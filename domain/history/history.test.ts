import { expect, test } from 'vitest';
import { amendContract } from '../contracts/amend/amend-contract.ts';
import { AGENT, created } from '../contracts/testing/scenario.ts';
import { accept } from '../decision.ts';
import { byCommand } from './entry.ts';
import { exportName } from './export-name.ts';
import { filterHistory } from './filter.ts';
import { historyOf } from './history.ts';

const CORRECTION = 'A correction of what had been entered, not an amendment.';
const told = (contract) => historyOf(contract.events).map(({ sentence, why }) => [sentence, why]);

function amend(contract, terms) {
  const input = { signed_on: '2027-03-09', reason: 'Lender needs a week', notify: false, ...terms };
  const decision = contract.give((state, context) =>
    amendContract(state, { input, previewed: state }, context),
  );
  expect(decision.ok).toBe(true);
}

test('every date that an amendment moved gives its reason and signing day, and a later correction does not', () => {
  const contract = created({ sale_price: 450000 });
  amend(contract, { closing_date: '2027-04-16', sale_price: 445000, steps: [], declined: [] });
  const amended = contract.events.length;
  contract.edit({ closing_date: '2027-04-15' });

  const why = 'Amendment signed Mar 09, 2027: Lender needs a week';
  const closing = contract.record().steps[11].title;
  expect(told(contract)[1]).toEqual([
    `Recorded an amendment that changed the sale price from $450,000 to $445,000 and moved ${amended - 2} dates.`,
    why,
  ]);
  expect(told(contract)).toContainEqual([
    `Moved the closing date (“${closing}”) from Apr 09, 2027 to Apr 16, 2027.`,
    why,
  ]);
  expect(told(contract)[amended]).toEqual([
    `Moved the closing date (“${closing}”) from Apr 16, 2027 to Apr 15, 2027.`,
    CORRECTION,
  ]);
  const history = historyOf(contract.events);
  expect(filterHistory(history, { kind: 'amendment' })).toEqual(history.slice(1, amended));
  expect(byCommand(history).map((group) => group.length)).toEqual([1, amended - 1, 2]);
});

test('each sentence gives the value before and after', () => {
  const contract = created({ buyer_name: 'Bo Buyer', buyer_email: 'bo@example.com' });
  const { title, due_date } = contract.record().steps[2];
  expect(due_date).toMatch(/^2027-03-/);
  for (const fields of [
    { sale_price: 450000 },
    { zipcode: '85016' },
    { buyer_email: 'bob@example.com' },
    { buyer_name: null, buyer_email: null },
    { seller_name: 'Sy Seller', seller_phone: '602-555-0101' },
    { steps: [{ step: 3, due_date: '2027-03-30' }] },
    { steps: [{ step: 3, status: 'Completed' }] },
    { steps: [{ step: 3, completed_on: '2027-03-08' }] },
    { steps: [{ step: 3, comments: 'Booked' }] },
    { steps: [{ step: 3, comments: '' }] },
  ])
    contract.edit(fields);
  contract.archive();
  expect(told(contract).slice(1)).toEqual([
    ['Entered the sale price as $450,000.', null],
    ['Corrected the ZIP code from 85018 to 85016.', CORRECTION],
    ['Changed the buyer email from bo@example.com to bob@example.com.', null],
    ['Removed the buyer Bo Buyer (bob@example.com).', null],
    ['Added the seller Sy Seller, phone (602) 555 0101.', null],
    [
      `Moved “${title}” from Mar ${due_date.slice(8)}, 2027 to Mar 30, 2027.`,
      'Set by hand, not by an amendment.',
    ],
    [`Marked “${title}” as Completed on Mar 10, 2027 (it was Not Started).`, null],
    [`Corrected the day that “${title}” was completed from Mar 10, 2027 to Mar 08, 2027.`, null],
    [`Wrote the comments on “${title}”: “Booked”`, null],
    [`Removed the comments on “${title}”, which read: “Booked”`, null],
    ['Deleted the contract. Its history is kept.', 'Entered twice'],
  ]);
});

test('changes of steps, cancellations and what brokers do are told with their reasons', () => {
  const contract = created();
  const [, step] = contract.stateAt().steps;
  const cancellation = {
    cancelledOn: '2027-03-09',
    reason: 'inspection',
    details: 'Roof',
    earnestMoney: 'undecided',
  };
  const events = [
    ['StepAdded', { step: { ...step, id: 'survey', title: 'Survey', dueDate: '2027-03-20' }, index: 2 }],
    ['StepRedefined', { stepId: 'survey', audience: 'team', dueTime: '17:00' }],
    ['StepRemoved', { stepId: 'survey' }],
    ['ContractCancelled', cancellation],
    ['CancellationCorrected', { ...cancellation, earnestMoney: 'buyer' }],
    ['ContractReinstated', { reason: 'Roof mended' }],
    ['ContractFiled', { brokerageId: 'b', brokerageName: 'Sample Realty' }],
    ['ContractReviewed', { by: AGENT, at: '2027-03-10T19:00:00.000Z', note: '', reviewedVersion: 8 }],
    ['ContractReassigned', { agentEmail: 'next@example.com', reason: 'On leave' }],
    ['ContractReleased', { reason: '' }],
  ];
  for (const [type, data] of events) contract.give(() => accept({ type, data }));
  expect(told(contract).slice(1)).toEqual([
    ['Added the step “Survey”, due Mar 20, 2027.', null],
    [
      'On “Survey”, changed the audience from Everyone on the contract to Our team only and the cut-off time from blank to 5:00 PM.',
      null,
    ],
    ['Removed the step “Survey”, due Mar 20, 2027.', null],
    ['Cancelled the contract as of Mar 09, 2027. Earnest money: not settled yet.', 'Inspection: Roof'],
    ['Corrected the earnest money outcome from Not settled yet to Returned to the buyer.', null],
    ['Reinstated the cancelled contract.', 'Roof mended'],
    ['Filed the contract with “Sample Realty”.', null],
    ['Signed off a review of the contract as it stood at version 8.', null],
    [`Reassigned the contract from ${AGENT} to next@example.com.`, 'On leave'],
    ['Released the contract from “Sample Realty”.', null],
  ]);
});

test('a reminder stands at the version of its time, and is found under its recipient', () => {
  const contract = created();
  contract.edit({ sale_price: 1 }, { now: '2027-03-12T19:00:00.000Z' });
  const sent = (version, recordedAt) => ({
    type: 'ReminderSent',
    data: { email: 'bo@example.com', day: recordedAt.slice(0, 10) },
    actor: { kind: 'system' },
    actingFor: null,
    version,
    recordedAt,
  });
  const history = historyOf(contract.events, [
    sent(1, '2027-03-11T14:00:00.000Z'),
    sent(2, '2027-03-13T14:00:00.000Z'),
  ]);
  const places = (entries) => entries.map(({ type, version }) => `${type} ${version}`);
  expect(places(history)).toEqual([
    'ContractCreated 1',
    'ReminderSent 1',
    'SalePriceCorrected 2',
    'ReminderSent 2',
  ]);
  expect(places(filterHistory(history, { person: 'bo@example.com' }))).toEqual([
    'ReminderSent 1',
    'ReminderSent 2',
  ]);
  expect(places(filterHistory(history, { person: AGENT, kind: 'details' }))).toEqual([
    'SalePriceCorrected 2',
  ]);
});

test("an export's file name holds only letters, digits and dashes", () => {
  expect(exportName({ address: '12 Cañón "Rd"\r\n/..', apartment: '#4' }, 'pdf')).toBe(
    'history-12-canon-rd-unit-4.pdf',
  );
  expect(exportName({ address: '東京', apartment: null }, 'zip')).toBe('history.zip');
});
