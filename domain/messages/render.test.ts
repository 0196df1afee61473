import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PARTY_ROLES } from '../contracts/party.ts';
import { relationTo } from '../contracts/rights.ts';
import { toShownRecord } from '../contracts/shown-record.ts';
import { AGENT, created } from '../contracts/testing/scenario.ts';
import { documentsSeenBy } from '../documents/record.ts';
import { BUILT_IN_PLANS } from '../plans/built-in-plans.ts';
import { AUDIENCES } from '../plans/plan.ts';
import { MERGE_FIELDS } from './merge/fields.ts';
import { faultsIn, plainText } from './merge/fill.ts';
import { problemsOf, render } from './render.ts';
import { BUILT_IN_TEMPLATES } from './templates/built-in.ts';
import { sceneOf } from './testing/scene.ts';

const PEOPLE = {
  buyer_name: 'Ann Lee',
  buyer_email: 'ann@example.com',
  seller_name: 'Bo Chen',
  seller_email: 'bo@example.com',
  loan_officer_email: 'lender@example.com',
};

const contractWith = (fields = {}) => created({ ...PEOPLE, side: 'buyer', ...fields }).stateAt();
const withStep = (contract, id, changes) => ({
  ...contract,
  steps: contract.steps.map((step) => (step.id === id ? { ...step, ...changes } : step)),
});

const CANCELLED = { ...contractWith(), cancellation: { cancelledOn: '2027-03-03' } };

/** The contract after a change of plan, which found some of its steps under other ids. */
function renaming(stepIds, contract = contractWith()) {
  return { ...contract, plan: { ...contract.plan, stepIds } };
}

function written(body, { contract = contractWith(), to = 'buyer', scene = {}, ...more } = {}) {
  const person_ids = [contract.parties.find(({ role }) => role === to).id];
  const rendering = render(sceneOf(contract, scene), { person_ids, subject: 'Hello', body, ...more }, '');
  const [{ subject, parts }] = rendering.copies;
  return { subject, text: plainText(parts), problems: problemsOf(rendering).map(({ message }) => message) };
}

describe('a merge field', () => {
  test.each([
    ['{{buyer_name}} and {{ Seller_Name }}', 'Ann Lee and Bo Chen'],
    ['{{greeting}} {{reader_first_name}}', 'Hello Ann Lee, Ann'],
    ['{{closing_date}}, in {{days_to_closing}} days', 'Friday, Apr 9, 2027, in 37 days'],
    ['{{full_address}}, for {{represented}}', '4120 E Sample Rd, Phoenix, AZ 85018, for the buyer'],
    ['{{due.inspection}}', 'Thursday, Mar 11, 2027'],
    ['Here: {{link}} Thanks', 'Here:\n\n[their private link]\n\nThanks'],
    ['One {brace} is text', 'One {brace} is text'],
  ])('%s', (body, text) => expect(written(body)).toMatchObject({ text, problems: [] }));

  test("gives a step's cut-off in the property's zone", () => {
    const contract = withStep(contractWith(), 'inspection', { dueTime: '17:00' });
    const { text } = written('{{step_title}}: {{step_due}}', { contract, step_id: 'inspection' });
    expect(text).toBe('Inspection Completed: Thursday, Mar 11, 2027, by 5:00 PM Arizona time');
  });

  test("finds a plan's step under the id that it has on the contract", () => {
    const contract = renaming({ deposit: 'earnest-money', inspection: 'closing' });
    expect(written('{{due.deposit}}', { contract }).text).toBe('Tuesday, Mar 2, 2027');
    expect(
      ['closing', 'inspection'].map((step_id) => written('{{due.inspection}}', { contract, step_id }).text),
    ).toEqual(['Friday, Apr 9, 2027', 'Thursday, Mar 11, 2027']);
  });

  test("shows a client nothing of the team's, although the agent's address stands in for theirs", () => {
    const contract = withStep(contractWith({ buyer_email: AGENT }), 'inspection', { audience: 'team' });
    const { text } = written('{{timeline}}', { contract });
    expect(text).toContain('Inspection Scheduled');
    expect(text).not.toContain('Inspection Completed');
  });

  test('counts days at the property, where it is still the evening before', () => {
    expect(written('{{days_to_closing}}', { scene: { now: '2027-03-04T06:59:00.000Z' } }).text).toBe('37');
  });

  test('lists what is late, what is done and what is up to the reader', () => {
    const contract = withStep(contractWith(), 'inspection-scheduled', {
      status: 'Completed',
      completedOn: '2027-03-02',
    });
    expect(written('{{next_steps}}', { contract }).text.split('\n')).toEqual([
      '- Open Escrow File - Earnest money deposited: Was due Tuesday, Mar 2, 2027 · Up to you',
      '- Inspection Completed: Due Thursday, Mar 11, 2027 · Up to you',
      '- Repairs request (BINSR) sent to Listing agent: Due Thursday, Mar 11, 2027 · Up to you',
      '- Repairs request (BINSR) seller response received: Due Tuesday, Mar 16, 2027 · Up to the seller',
    ]);
    expect(written('{{deadlines}}', { to: 'loan_officer' }).text).toContain('Mar 11, 2027 · Up to the buyer');
    expect(written('{{done_this_week}}', { contract }).text).toContain(
      '- Inspection Scheduled: Done on Tuesday, Mar 2, 2027',
    );
    expect(written('{{reader_steps}}', { to: 'loan_officer' }).text.match(/^- [^:]+/gm)).toEqual([
      '- Apprisal Ordered',
      '- Apprisal Completed',
      '- Final Loan Approval & Loan Docs to title',
    ]);
  });

  test('looks two weeks ahead for a contract deadline and one for a target, and lists whole days', () => {
    const base = contractWith({});
    const dated = (step, index) =>
      index < 3
        ? {
            ...step,
            status: 'Not Started',
            dueDate: '2027-03-04',
            audience: 'everyone',
            responsible: 'buyer',
          }
        : {
            ...step,
            kind: index === 3 ? 'deadline' : 'target',
            dueDate: index === 4 ? '2027-03-14' : '2027-03-15',
            title: `Later ${index}`,
            audience: 'everyone',
          };
    const contract = { ...base, steps: base.steps.map(dated) };
    expect(written('{{next_steps}}', { contract }).text.match(/Later [345]\b/g)).toEqual([
      'Later 3',
      'Later 5',
    ]);
  });

  test("puts the reader's own appointments of the next two weeks among what is next", () => {
    const contract = contractWith();
    const idOf = (who) => contract.parties.find(({ role }) => role === who).id;
    const booked = (title, date, time, more = {}) => [
      title,
      {
        id: title,
        title,
        date,
        time,
        minutes: 90,
        place: null,
        personIds: [idOf('buyer')],
        cancelled: false,
        ...more,
      },
    ];
    const appointments = new Map([
      booked('Inspection', '2027-03-05', '09:00'),
      booked('This morning', '2027-03-03', '09:00'),
      booked('Far off', '2027-03-18', '09:00'),
      booked('Called off', '2027-03-06', '09:00', { cancelled: true }),
      booked('Movers', '2027-03-06', '09:00', { personIds: [idOf('seller')] }),
    ]);
    const activity = { ...sceneOf(contract).activity, appointments };
    const lines = written('{{next_steps}}', { contract, scene: { activity } }).text.split('\n');
    const place = lines.findIndex((line) => line.includes('appointment'));
    expect(lines.filter((line) => line.includes('appointment'))).toEqual([
      '- Your appointment: Inspection: Friday, Mar 5, 2027, 9:00 AM – 10:30 AM Arizona time · At the property',
    ]);
    expect([lines[place - 1], lines[place + 1]]).toEqual([
      expect.stringMatching(/Mar [2-4], /),
      expect.stringContaining('Mar 11, '),
    ]);
  });

  test('says so when a list lacks a date that the reader will see', () => {
    const contract = contractWith({ plan: 'texas', state: 'TX', zipcode: '78701' });
    const hidden = { ...contract, needed: contract.needed.map((step) => ({ ...step, audience: 'team' })) };
    const says = (body, contract) => written(body, { contract }).text.includes('More dates will follow');
    expect([
      says('{{deadlines}}', contract),
      says('{{done_this_week}}', contract),
      says('{{deadlines}}', hidden),
    ]).toEqual([true, false, false]);
  });

  test('whose value looks like a field stays text', () => {
    const contract = contractWith({ buyer_name: '{{seller_email}} $&' });
    expect(written('{{buyer_name}}', { contract })).toMatchObject({
      text: '{{seller_email}} $&',
      problems: [],
    });
  });
});

test.each([
  ['{{co_buyer_name}}', {}, '{{co_buyer_name}} is empty for Ann Lee. The contract does not have it'],
  [
    '{{seller_email}}',
    {},
    '{{seller_email}} is empty for Ann Lee. The contract does not have it, or it is hidden from them',
  ],
  ['{{represented}}', { contract: created(PEOPLE).stateAt() }, /{{represented}} is empty/],
  ['{{step_due}}', {}, '{{step_due}} is empty for Ann Lee. The message is not about a step'],
  [
    '{{due.inspection}}',
    { contract: withStep(contractWith(), 'inspection', { audience: 'team' }) },
    /is hidden from them/,
  ],
  [
    '{{due.inspection}}',
    { contract: withStep(contractWith(), 'inspection', { status: 'Not required' }) },
    /not required/,
  ],
  ['{{link}}', { scene: { today: '2027-05-10' } }, /{{link}} is empty.*30 days/],
  ['{{internal_note}}', {}, 'There is no merge field {{internal_note}}'],
  ['{{constructor}}', {}, 'There is no merge field {{constructor}}'],
  ['Dear {{buyer_name}', {}, /lacks its braces/],
  ['Hello', { subject: '{{timeline}}' }, 'A subject cannot hold {{timeline}}'],
  ['{{timeline}}'.repeat(800), {}, /too long/],
  [
    '{{mls_number}}, {{escrow_number}}',
    { contract: contractWith({ mls_number: '011000015', escrow_number: '55501234' }) },
    /wiring/,
  ],
  ['Account 55501234', { subject: '011000015' }, /wiring/],
  [
    'Hello',
    { contract: { ...contractWith(), agent: { email: AGENT, name: '011000015 / 55501234' } } },
    /wiring/,
  ],
  ['Account 55501234', { contract: contractWith({ address: 'Routing 011000015' }) }, /wiring/],
  ['{{closing_date}}', { contract: CANCELLED }, /is empty for Ann Lee. The contract is cancelled/],
  ['{{due.inspection}}', { contract: CANCELLED }, /is empty for Ann Lee. The contract is cancelled/],
  ['{{step_due}}', { contract: CANCELLED, step_id: 'inspection' }, /The contract is cancelled/],
  ['{{due.inspection}}', { contract: renaming({ inspection: 'appraisal' }) }, /two steps/],
  ['Hello', { scene: { unsubscribed: ['ann@example.com'] } }, 'Ann Lee has unsubscribed'],
])('message %# is stopped, and says why', (body, options, reason) => {
  const { problems } = written(body, options);
  expect(problems).toHaveLength(1);
  expect(problems[0]).toMatch(reason);
});

test.each(BUILT_IN_PLANS.map(({ id }) => id))(
  'on a bare contract of the plan %s, the built-in templates can be sent',
  (plan) => {
    const open = created({ plan, buyer_email: 'ann@example.com' }).stateAt();
    const closing = open.steps.find(({ role }) => role === 'closing').id;
    const WHEN = {
      cancellation: { ...open, cancellation: { cancelledOn: '2027-03-03' } },
      congratulations: withStep(open, closing, { status: 'Completed', completedOn: '2027-03-03' }),
    };
    for (const { id, subject, body } of BUILT_IN_TEMPLATES) {
      const lacksItsStep =
        id === 'earnest-money-reminder' && !open.steps.some((step) => step.id === 'earnest-money');
      const { problems } = written(body, { subject, contract: WHEN[id] ?? open, step_id: closing });
      expect([...faultsIn({ subject, body }), ...problems], id).toHaveLength(lacksItsStep ? 1 : 0);
    }
  },
);

test('no rendered message holds anything that its reader could not fetch', () => {
  const base = contractWith();
  const audience = fc.constantFrom(...AUDIENCES);
  const markersIn = (value) => JSON.stringify(value).match(/zq[a-z]+\d+x/g) ?? [];
  const deal = fc.record({
    side: fc.constantFrom('buyer', 'seller', 'both'),
    // Few addresses, so that some people hold two roles, or are on the team as well.
    people: fc.array(fc.tuple(fc.constantFrom(...PARTY_ROLES), fc.nat(5)), { minLength: 2, maxLength: 8 }),
    steps: fc.array(fc.tuple(audience, fc.constantFrom('Not Started', 'Completed')), {
      minLength: 13,
      maxLength: 13,
    }),
    documents: fc.array(audience, { maxLength: 2 }),
    onTeam: fc.subarray([0, 1]),
    about: fc.nat(12),
  });
  let shown = 0;
  let hidden = 0;

  fc.assert(
    fc.property(deal, ({ side, people, steps, documents, onTeam, about }) => {
      const contract = {
        ...base,
        side,
        parties: people.map(([role, who], n) => ({
          id: `p${n}`,
          role,
          name: `zqname${n}x`,
          email: `zqmail${who}x@example.com`,
          phone: `zqphone${n}x`,
        })),
        steps: base.steps.map((step, n) => ({
          ...step,
          audience: steps[n][0],
          status: steps[n][1],
          completedOn: steps[n][1] === 'Completed' ? '2027-03-02' : null,
          title: `zqstep${n}x`,
          comments: `zqcomment${n}x`,
          internalNote: `zqnote${n}x`,
        })),
        documents: documents.map((each, n) => ({
          id: `d${n}`,
          audience: each,
          versions: [{ number: 1, name: `zqfile${n}x`, size: 1, withdrawal: null }],
        })),
      };
      const team = onTeam.map((who) => ({ email: `zqmail${who}x@example.com`, side: 'buyer' }));
      const scene = sceneOf(contract);
      scene.account.team = team;
      const names = [...MERGE_FIELDS.map(({ name }) => name), ...contract.steps.map(({ id }) => `due.${id}`)];
      const { copies, attached } = render(scene, {
        person_ids: contract.parties.map(({ id }) => id),
        subject: '{{step_title}} {{seller_email}} {{buyer_phone}}',
        body: names.map((name) => `{{${name}}}`).join('\n'),
        step_id: contract.steps[about].id,
        document_ids: contract.documents.map(({ id }) => id),
      });

      for (const { reader, subject, parts, problems } of copies) {
        const relation = relationTo(contract, reader.email, team);
        const fetched =
          relation === 'stranger'
            ? []
            : markersIn([
                toShownRecord(contract, relation, scene.agentAccount),
                documentsSeenBy(contract, relation),
                reader.name,
              ]);
        const getsFiles = relation !== 'stranger' && !problems.some(({ field }) => field === 'document_ids');
        const got = markersIn([subject, parts, getsFiles && attached]);
        expect(got.filter((marker) => !fetched.includes(marker) || /note|comment/.test(marker))).toEqual([]);
        shown += got.length;
        hidden += markersIn(contract.steps.map(({ title }) => title)).filter(
          (marker) => !fetched.includes(marker),
        ).length;
      }
    }),
    { seed: 20270301, numRuns: 150 },
  );
  expect(Math.min(shown, hidden), 'the runs both show and hide a great deal').toBeGreaterThan(1000);
});
