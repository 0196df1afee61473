import { describe, expect, test } from 'vitest';
import { addDocument, withdrawDocument } from '../documents/commands.ts';
import { documentsSeenBy } from '../documents/record.ts';
import { historyOf } from '../history/history.ts';
import { BUILT_IN_PLANS } from '../plans/built-in-plans.ts';
import { DEFAULT_PLAN } from '../plans/default-plan.ts';
import { planInput } from '../plans/input.ts';
import { savePlan } from '../plans/saved/save-plan.ts';
import { changePlan } from './change-plan/change-plan.ts';
import { planChangeInput } from './change-plan/input.ts';
import { stepsInput } from './revise-steps/input.ts';
import { reviseSteps } from './revise-steps/revise-steps.ts';
import { AGENT, ID, scenario } from './testing/scenario.ts';

const withSteps = (id, changes) => ({
  ...DEFAULT_PLAN,
  id,
  steps: DEFAULT_PLAN.steps.map((step) => ({ ...step, ...changes[step.id] })),
});
const PLANS = [
  ...BUILT_IN_PLANS,
  withSteps('ours', {
    appraisal: { audience: 'our-side' },
    walkthrough: { audience: 'our-side', timing: { anchor: 'acceptance', days: null, rule: 'calendar' } },
  }),
  withSteps('private', { appraisal: { audience: 'team', title: 'Warn them of a low appraisal' } }),
];
const planNamed = (id) => PLANS.find((plan) => plan.id === id);
const OUTSIDE = ['buyer', 'seller', 'party'];

function deal(fields) {
  const contract = scenario(PLANS);
  contract.create(fields);
  const { give, stateAt, record } = contract;
  let uploads = 0;
  function revise(change) {
    const { steps, version } = record();
    const input = stepsInput.parse({ contract_id: ID, version, steps: change(steps) });
    return give((state, context) => reviseSteps(state, { input, base: state }, context));
  }
  return {
    ...contract,
    revise,
    share: (id, audience) =>
      revise((steps) => steps.map((step) => (step.step_id === id ? { ...step, audience } : step))),
    upload(input) {
      const content = { size: 1, sha256: `${++uploads}`, mediaType: 'text/plain' };
      return give((state, context) => addDocument(state, { name: 'Letter.txt', ...input }, content, context));
    },
    replan(choice) {
      const input = planChangeInput.parse({ contract_id: ID, version: record().version, ...choice });
      const plans = { former: planNamed(record().plan), named: planNamed(input.plan) };
      expect(
        give((state, context) => changePlan(state, { input, plans, previewed: state }, context)).ok,
      ).toBe(true);
    },
    seeStep: (id) => OUTSIDE.filter((who) => record(who).steps.some(({ step_id }) => step_id === id)),
    seeDocument: () => OUTSIDE.filter((who) => documentsSeenBy(stateAt(), who).length > 0),
  };
}

describe('a change of side', () => {
  test.each([
    ['buyer', 'our-side', ['both'], ['buyer']],
    ['buyer', 'our-side', ['seller', 'both'], ['buyer']],
    ['seller', 'our-side', ['both', 'buyer'], ['seller']],
    ['both', 'our-side', [], ['buyer', 'seller']],
    ['both', 'our-side', ['seller', 'both'], ['seller']],
    ['both', 'buyers', ['seller'], ['buyer']],
    ['buyer', 'sellers', ['both'], ['seller']],
  ])('from %s leaves what is for %s, after %j, with %j', (first, audience, later, readers) => {
    const contract = deal({ side: first });
    contract.share('appraisal', audience);
    contract.upload({ audience });
    for (const side of later) contract.edit({ side });
    expect([contract.seeStep('appraisal'), contract.seeDocument()]).toEqual([readers, readers]);
  });

  test.each([
    ['buyer', 'both', ['buyer']],
    ['both', 'seller', ['seller']],
    ['buyer', 'seller', []],
  ])(
    'that 0.1.0 stored, from %s to %s, gives nobody what they lacked before or after: %j',
    (first, side, readers) => {
      const contract = deal({ side: first });
      contract.upload({ audience: 'our-side' });
      contract.give(() => ({ events: [{ type: 'SideCorrected', data: { side } }] }));
      expect(contract.seeDocument()).toEqual(readers);
    },
  );

  test('holds for a step that is still waiting for its date, and the history tells it', () => {
    const contract = deal({ side: 'buyer', plan: 'ours' });
    contract.edit({ side: 'both' });
    expect(historyOf(contract.events).at(-1).sentence).toBe(
      'Corrected the side from Buyer to Both sides. What was shared with our clients stays with the buyers.',
    );
    contract.replan({ terms: { walkthrough: { days: 20 } } });
    expect(contract.seeStep('walkthrough')).toEqual(['buyer']);
  });
});

test('a step that is made private is no longer named by those counted from it', () => {
  const contract = deal({ side: 'buyer' });
  const [start] = contract.record().steps.filter(({ step_id }) => step_id === 'appraisal');
  const next = {
    step_id: 'next',
    title: 'Next',
    audience: 'everyone',
    timing: { anchor: { step: 'appraisal' }, days: 2, rule: 'calendar' },
  };
  contract.revise((steps) => [...steps, next]);
  expect(contract.record('seller').steps.at(-1).explanation).toContain(start.title);
  contract.share('appraisal', 'buyers');
  expect(JSON.stringify(contract.record('seller'))).not.toContain(start.title);
  expect(contract.record('seller').steps.at(-1).timing).toBeNull();
});

describe('a contract without a side', () => {
  test('asks which side to share with, until it is given one', () => {
    const contract = deal();
    expect(contract.record().side).toBe('both');
    expect(contract.upload({ audience: 'our-side' })).toMatchObject({ ok: false });
    expect(contract.share('appraisal', 'our-side')).toMatchObject({ ok: false });
    contract.share('appraisal', 'sellers');
    contract.edit({ side: 'buyer' });
    contract.upload({ audience: 'our-side' });
    expect([contract.seeStep('appraisal'), contract.seeDocument()]).toEqual([['seller'], ['buyer']]);
  });

  test.each([
    ['it starts on', (contract) => contract, { plan: 'ours' }],
    ['it changes to', (contract) => contract.replan({ plan: 'ours' }), {}],
  ])("keeps the clients' steps of a plan that %s with the team", (_, act, fields) => {
    const contract = deal(fields);
    act(contract);
    contract.replan({ terms: { walkthrough: { days: 20 } } });
    expect(contract.record().steps.filter(({ audience }) => audience === 'team')).toHaveLength(2);
    expect([contract.seeStep('appraisal'), contract.seeStep('walkthrough')]).toEqual([[], []]);
  });
});

describe('a change of plan', () => {
  test('does not show a private step because the one that it replaces was for everyone', () => {
    for (const steps of [[], [{ step_id: 'appraisal', due_date: '2027-03-22' }]]) {
      const contract = deal({ side: 'buyer' });
      contract.edit({ steps });
      contract.replan({ plan: 'private' });
      expect(JSON.stringify(contract.record())).toContain('Warn them');
      expect(JSON.stringify(contract.record('seller'))).not.toContain('Warn them');
    }
  });

  test('brings a step back as narrow as it went', () => {
    const contract = deal({ side: 'buyer', plan: 'arizona', financing: 'loan' });
    contract.share('closing-disclosure', 'buyers');
    contract.replan({ financing: 'cash' });
    expect(contract.seeStep('closing-disclosure')).toEqual([]);
    contract.replan({ financing: 'loan' });
    expect(contract.seeStep('closing-disclosure')).toEqual(['buyer']);
  });
});

describe('without an audience', () => {
  const unsaid = (steps) => steps.map(({ audience: _, ...step }) => step);

  test('a new step is for the team, and the others stay as they are', () => {
    const contract = deal({ side: 'buyer' });
    contract.share('appraisal', 'buyers');
    const cash = { step_id: 'cash', title: 'Buyers are short on cash', due_date: '2027-03-20' };
    contract.revise((steps) => [...unsaid(steps), cash]);
    expect(contract.record().steps.at(-1)).toMatchObject({ step_id: 'cash', audience: 'team' });
    expect(['cash', 'appraisal', 'inspection'].map(contract.seeStep)).toEqual([[], ['buyer'], OUTSIDE]);
  });

  test('the same holds in a saved plan', () => {
    const saved = { agentEmail: AGENT, plan: planNamed('ours'), version: 1 };
    const steps = unsaid([...saved.plan.steps, { ...saved.plan.steps[2], id: 'cash' }]);
    const plan = { id: 'ours', ...planInput.parse({ name: 'Ours', steps }) };
    const { events } = savePlan(saved, { agentEmail: AGENT, plan }, { email: AGENT, team: [] });
    expect(events[0].data.plan.steps.map(({ audience }) => audience)).toEqual([
      ...saved.plan.steps.map(({ audience }) => audience),
      'team',
    ]);
  });

  test('a new version keeps its readers, unless the document had been withdrawn', () => {
    const contract = deal({ side: 'buyer' });
    contract.upload({ audience: 'everyone' });
    const document_id = contract.stateAt().documents[0].id;
    contract.upload({ document_id });
    expect(contract.seeDocument()).toEqual(OUTSIDE);
    for (const version of [1, 2])
      contract.give((state, context) =>
        withdrawDocument(state, { document_id, version, reason: 'Wrong' }, context),
      );
    expect(contract.upload({ document_id }).ok).toBe(true);
    expect(contract.seeDocument()).toEqual([]);
  });
});
