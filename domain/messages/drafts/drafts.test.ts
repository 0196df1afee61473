import { describe, expect, test } from 'vitest';
import { todayAt } from '../../calendar/wall-clock.ts';
import { activityAggregate } from '../../contracts/activity/activity.ts';
import { tenureOf } from '../../contracts/tenure.ts';
import { scenario } from '../../contracts/testing/scenario.ts';
import { accept } from '../../decision.ts';
import { DEFAULT_PLAN } from '../../plans/default-plan.ts';
import { datesMissingFrom } from '../dates-missing.ts';
import { BUILT_IN_TEMPLATES } from '../templates/built-in.ts';
import { sceneOf } from '../testing/scene.ts';
import { MAX_MESSAGES } from '../write-message.ts';
import { judgeAutomatic } from './automatic.ts';
import { introductions } from './introductions.ts';
import { stepDrafts } from './step-drafts.ts';
import { weeklyUpdate } from './weekly.ts';

/** An instant, from a time in Phoenix in 2027. The contract was accepted on March 1, and closes on April 9. */
const at = (day, time = '12:00') => new Date(`2027-${day}T${time}-07:00`).toISOString();

function newDeal(fields = {}, now = at('03-01')) {
  const stream = scenario();
  stream.create(
    {
      side: 'buyer',
      buyer_name: 'Ann',
      buyer_email: 'ann@example.com',
      seller_email: 'bo@example.com',
      ...fields,
    },
    { now },
  );
  let activity = activityAggregate.initial;
  const happen = (type, data, when) => stream.give(() => accept({ type, data }), { now: when });
  const scene = (when) =>
    sceneOf(stream.stateAt(), { now: when, today: todayAt(when, 'America/Phoenix'), activity });
  const drafts = (when, messages = DEFAULT_PLAN.messages) =>
    stepDrafts(scene(when), messages, BUILT_IN_TEMPLATES);
  return {
    happen,
    scene,
    drafts,
    names: (when, messages?) => drafts(when, messages).map(({ template }) => template.id),
    partyId: (role) => stream.stateAt().parties.find((party) => party.role === role).id,
    complete: (stepId, when, completedOn = todayAt(when, 'America/Phoenix')) =>
      happen('StepStatusUpdated', { stepId, status: 'Completed', completedOn }, when),
    reopen: (stepId, when) =>
      happen('StepStatusUpdated', { stepId, status: 'Not Started', completedOn: null }, when),
    move: (stepId, dueDate, when, dueTime = null) =>
      happen('StepRescheduled', { stepId, dueDate, dueTime, cause: 'hand' }, when),
    act(type, data, recordedAt) {
      activity = activityAggregate.evolve(activity, { type, data, recordedAt, actor: { kind: 'system' } });
    },
    judge: (when, facts = {}) =>
      judgeAutomatic(scene(when), drafts(when)[0], {
        events: stream.events,
        turnedOnAt: at('02-01'),
        restoredAt: null,
        ...facts,
      }),
  };
}

const attach = (template, step, when = 'completed', days = 0) => [{ id: 'one', template, step, when, days }];

describe('a step draft', () => {
  test('lasts a week from a known day of completion, at the property', () => {
    const { complete, names } = newDeal();
    complete('inspection', at('03-10'));
    complete('appraisal', at('03-10'), null);
    complete('earnest-money', at('03-10'), '2027-03-02');
    expect([at('03-10'), at('03-17', '23:59'), at('03-18', '00:00')].map((when) => names(when))).toEqual([
      ['step-completed'],
      ['step-completed'],
      [],
    ]);
  });

  test('comes its days before the due date, and goes at the cut-off', () => {
    const { move, names } = newDeal();
    move('earnest-money', '2027-03-08', at('03-01'), '17:00');
    const moments = [at('03-05', '23:59'), at('03-06', '00:00'), at('03-08', '16:59'), at('03-08', '17:00')];
    expect(moments.map((when) => names(when).length)).toEqual([0, 1, 1, 0]);
  });

  test('comes again when its date moves', () => {
    const { act, move, drafts, names } = newDeal();
    act('DraftDiscarded', { draftId: drafts(at('03-01'))[0].id }, at('03-01'));
    expect(names(at('03-01'))).toEqual([]);
    move('earnest-money', '2027-03-03', at('03-01'));
    expect(names(at('03-01'))).toEqual(['earnest-money-reminder']);
  });

  test('gives way to a later reminder in the same words', () => {
    const { drafts } = newDeal();
    const both = [7, 2].flatMap((days) => attach('closing-week', 'closing', 'before', days));
    expect(
      [at('04-03'), at('04-08')].map((when) =>
        drafts(when, both).map(({ occasion }) => occasion.message.days),
      ),
    ).toEqual([[7], [2]]);
  });

  test("follows the plan's id for a step that was renamed", () => {
    const { happen, complete, drafts } = newDeal();
    happen('PlanChanged', { id: 'default', stepIds: { inspection: 'walkthrough' } }, at('03-09'));
    complete('inspection', at('03-10'));
    complete('walkthrough', at('03-10'));
    expect(drafts(at('03-10')).map(({ stepId }) => stepId)).toEqual(['walkthrough']);
  });

  test.each([
    ['the contract is deleted', 'ContractArchived', () => ({ notes: '' })],
    ['it is cancelled', 'ContractCancelled', () => ({ cancelledOn: '2027-03-10' })],
    ['the step is only for the team', 'StepRedefined', () => ({ stepId: 'inspection', audience: 'team' })],
    ['it is only for the other side', 'StepRedefined', () => ({ stepId: 'inspection', audience: 'sellers' })],
    ['our client has no address', 'PartyUpdated', (partyId) => ({ partyId, email: null })],
    ['our client is gone', 'PartyRemoved', (partyId) => ({ partyId })],
  ])('is not there when %s', (_, type, dataFor) => {
    const { complete, happen, partyId, names } = newDeal();
    complete('inspection', at('03-10'));
    expect(names(at('03-10'))).toHaveLength(1);
    happen(type, dataFor(partyId('buyer')), at('03-10'));
    expect(names(at('03-10'))).toEqual([]);
  });

  test('never asks for a deposit that has been made, whichever step it is attached to', () => {
    const { complete, names } = newDeal();
    const plans = [
      attach('earnest-money-reminder', 'inspection', 'before', 20),
      attach('earnest-money-reminder', 'earnest-money'),
    ];
    expect(names(at('03-01'), plans[0])).toHaveLength(1);
    complete('earnest-money', at('03-01'));
    expect(plans.flatMap((plan) => names(at('03-01'), plan))).toEqual([]);
  });

  test('after the closing is only the congratulations', () => {
    const { complete, names } = newDeal();
    complete('loan-approval', at('04-06'));
    expect(names(at('04-08')).sort()).toEqual(['closing-week', 'step-completed']);
    complete('closing', at('04-08'));
    expect(names(at('04-08'))).toEqual(['congratulations']);
    expect(names(at('04-08'), attach('step-completed', 'closing'))).toEqual([]);
  });

  test("in the team's own words waits for review, if it names a step that is done", () => {
    const { complete, scene } = newDeal();
    const own = { id: 'own', to: ['clients'], subject: 'News', body: 'It ended on {{due.inspection}}' };
    for (const step of ['inspection', 'appraisal']) complete(step, at('03-10'));
    expect(stepDrafts(scene(at('03-10')), attach('own', 'appraisal'), [own])).toMatchObject([
      { caution: 'It names a date whose step is already done' },
    ]);
  });

  test('of a step that only the team sees waits for review, if its words do not name the step', () => {
    const { complete, happen, drafts } = newDeal({ loan_officer_email: 'lou@example.com' });
    happen('StepRedefined', { stepId: 'inspection', audience: 'team' }, at('03-09'));
    complete('inspection', at('03-10'));
    expect(drafts(at('03-10'), attach('lender-introduction', 'inspection'))).toMatchObject([
      {
        readers: [{ email: 'lou@example.com' }],
        caution: '“Inspection Completed” is hidden from its readers',
      },
    ]);
  });

  test('that was copied for one reader still waits for the other', () => {
    const { act, drafts, partyId } = newDeal({ co_buyer_email: 'cy@example.com' });
    const [{ id: draftId }] = drafts(at('03-01'));
    act('MessageCopied', { draftId, personId: partyId('buyer') }, at('03-01'));
    expect(drafts(at('03-01'))).toMatchObject([{ readers: [{ email: 'cy@example.com' }] }]);
    act('MessageCopied', { draftId, personId: partyId('co_buyer') }, at('03-01'));
    expect(drafts(at('03-01'))).toEqual([]);
  });
});

describe('automatic sending', () => {
  test('waits a quarter of an hour from the last completion', () => {
    const { complete, reopen, judge } = newDeal();
    complete('inspection', at('03-10', '11:00'));
    reopen('inspection', at('03-10', '11:05'));
    complete('inspection', at('03-10', '11:10'));
    expect(judge(at('03-10', '11:24'))).toMatchObject({ isDue: false, sendsAt: { time: '11:25' } });
    expect(judge(at('03-10', '11:25')).isDue).toBe(true);
  });

  test('waits for the morning at the property, or for review if that would be too late', () => {
    const { complete, judge } = newDeal();
    complete('inspection', at('03-10', '19:50'));
    for (const when of [at('03-10', '19:51'), at('03-10', '23:00'), at('03-11', '07:59')])
      expect(judge(when)).toMatchObject({ isDue: false, sendsAt: { date: '2027-03-11', time: '08:00' } });
    expect(judge(at('03-11', '08:00')).isDue).toBe(true);
    expect(newDeal({}, at('03-02', '21:00')).judge(at('03-02', '21:30')).held).toMatch(/too late/);
  });

  test.each([
    ['turnedOnAt', /already waiting/],
    ['restoredAt', /restored from a backup/],
  ])('leaves what was waiting at %s, and sends what comes later', (moment, reason) => {
    const { judge } = newDeal();
    expect(judge(at('04-05'), { [moment]: at('04-04', '00:01') }).held).toMatch(reason);
    expect(judge(at('04-05'), { [moment]: at('04-03', '23:59') }).isDue).toBe(true);
  });

  test('sends nothing that an import brought, even once its reminders are on', () => {
    const { happen, judge } = newDeal();
    happen('ContractImported', { doneStepIds: [] }, at('03-01'));
    expect(judge(at('03-02')).held).toBe('It came with an import');
    happen('ClientRemindersSwitched', { on: false }, at('03-01'));
    happen('ClientRemindersSwitched', { on: true }, at('03-01', '13:00'));
    expect(judge(at('03-02')).held).toMatch(/change to the contract/);
    expect(judge(at('04-04')).isDue).toBe(true);
  });

  test.each([
    ['a reader is muted', (partyId) => [['PartyRemindersSwitched', { partyId, on: false }]], /off for Ann/],
    ['the side is assumed', () => [['CreationCorrected', { sideAssumed: true }]], /which side/],
    [
      'an address changed',
      (partyId) => [['PartyUpdated', { partyId, email: 'new@example.com' }]],
      /change to/,
    ],
    [
      'it was undeleted',
      () => [
        ['ContractArchived', { notes: '' }],
        ['ContractRestored', {}],
      ],
      /change to/,
    ],
    ['it was reassigned', () => [['ContractReassigned', { agentEmail: 'new@example.com' }]], /change to/],
  ])('waits for review when %s', (_, eventsFor, reason) => {
    const { complete, happen, partyId, judge } = newDeal();
    complete('inspection', at('03-10'));
    expect(judge(at('03-11')).isDue).toBe(true);
    for (const [type, data] of eventsFor(partyId('buyer'))) happen(type, data, at('03-10', '12:05'));
    expect(judge(at('03-11')).held).toMatch(reason);
  });

  test('does not promise to go from a contract that can take no more messages', () => {
    const { act, complete, judge } = newDeal();
    for (let count = 0; count < MAX_MESSAGES; count++) act('MessageCopied', { draftId: null }, at('03-09'));
    complete('inspection', at('03-10'));
    expect(judge(at('03-11')).held).toMatch(/at most 1,000 messages/);
  });

  test('takes catching up on an old file for no news', () => {
    const { complete, judge } = newDeal();
    complete('earnest-money', at('03-20'));
    expect(judge(at('03-21')).held).toMatch(/more than a week after/);
  });
});

test.each([
  ['buyer', ['buyer-introduction', 'invitation']],
  ['seller', ['invitation', 'seller-introduction']],
  ['both', ['buyer-introduction', 'seller-introduction']],
  [undefined, ['invitation', 'invitation']],
])('on the side %s, only our own clients are introduced as such', (side, expected) => {
  const drafts = introductions(newDeal({ side }).scene(at('03-01')), BUILT_IN_TEMPLATES);
  expect(drafts.map(({ template }) => template.id)).toEqual(expected);
});

test.each([
  ['buyer', [false, true, false]],
  ['seller', [true, false, false]],
  ['both', [false, false, false]],
  [undefined, [true, true, false]],
])(
  "on the side %s, whoever may be the other side's client is not introduced by default",
  (side, expected) => {
    const { scene } = newDeal({ side, loan_officer_email: 'lou@example.com' });
    const drafts = introductions(scene(at('03-01')), BUILT_IN_TEMPLATES);
    expect(drafts.map(({ caution }) => caution !== null)).toEqual(expected);
  },
);

test('a file that nobody closed has no weekly update once its reminders have ended', () => {
  const { scene } = newDeal();
  const hasOne = (day) => weeklyUpdate(scene(at(day)), BUILT_IN_TEMPLATES) !== null;
  expect(['04-23', '04-24'].map(hasOne)).toEqual([true, false]);
});

test("a weekly update is not sent by default straight after last week's, or past the closing date", () => {
  const { act, scene } = newDeal();
  const weekly = (day) => weeklyUpdate(scene(at(day)), BUILT_IN_TEMPLATES);
  act(
    'MessageWritten',
    { messageId: 'one', to: [{ personId: 'buyer' }], draftId: weekly('03-07').id },
    at('03-07'),
  );
  expect(['03-08', '03-10', '04-10'].map((day) => weekly(day).caution)).toEqual([
    'The last update went on Sunday, Mar 7',
    null,
    'The closing date has passed',
  ]);
});

test('a list that lacks a date which its reader would see does not go by default', () => {
  const { scene } = newDeal({
    plan: 'texas',
    state: 'TX',
    zipcode: '78701',
    loan_officer_email: 'lou@example.com',
  });
  const now = scene(at('03-01'));
  const [buyer] = introductions(now, BUILT_IN_TEMPLATES);
  expect(buyer.caution).toBe('It lacks dates that are still needed from the signed contract');
  expect(weeklyUpdate(now, BUILT_IN_TEMPLATES).caution).toBe(buyer.caution);

  const cautionIf = (contract, body = '{{deadlines}}') =>
    datesMissingFrom({ ...now, contract }, { subject: '', body }, buyer.readers);
  const needed = now.contract.needed.map((step) => ({ ...step, audience: 'team' }));
  expect([cautionIf(now.contract, '{{link}}'), cautionIf({ ...now.contract, needed })]).toEqual([null, null]);
});

test.each([
  ['smtp', 'invited'],
  ['files', undefined],
])('a link that went by %s leaves the introduction %s', (via, how) => {
  const { act, scene } = newDeal();
  const link = { linkId: 'one', email: 'ann@example.com' };
  const party = scene(at('03-01')).contract.parties.find(({ role }) => role === 'buyer');
  act('LinkGiven', { ...link, partyId: party.id, tenure: tenureOf(party), shownTo: null }, at('03-01'));
  act('LinkInvitationSent', { ...link, partyId: party.id, invitationId: 'two', via }, at('03-01'));
  expect(introductions(scene(at('03-02')), BUILT_IN_TEMPLATES)[0].outcome?.how).toBe(how);
});
