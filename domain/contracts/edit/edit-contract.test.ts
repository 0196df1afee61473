import { describe, expect, test } from 'vitest';
import { offerDates } from '../schedule/offers.ts';
import { created, typesOf } from '../testing/scenario.ts';

const allSteps = (status) => Array.from({ length: 13 }, (_, index) => ({ step: index + 1, status }));
const dueDates = (contract) => contract.record().steps.map((step) => step.due_date);

describe('a step', () => {
  test('is completed today at the property, unless another day is given', () => {
    const lateEvening = { now: '2027-03-11T06:30:00.000Z' };
    const completedOn = (state, step) =>
      created({ state }).edit({ steps: [{ step: 2, status: 'Completed', ...step }] }, lateEvening).events[0]
        .data.completedOn;
    expect([completedOn('AZ'), completedOn('NY'), completedOn('AZ', { completed_on: '2027-03-02' })]).toEqual(
      ['2027-03-10', '2027-03-11', '2027-03-02'],
    );
  });

  test('keeps its completion date when completed again, and loses it when reopened', () => {
    const contract = created();
    contract.edit({ steps: [{ step: 2, status: 'Completed', completed_on: '2027-03-02' }] });
    expect(contract.edit({ steps: [{ step: 2, status: 'Completed', completed_on: null }] }).events).toEqual(
      [],
    );
    contract.edit({ steps: [{ ...contract.record().steps[1], status: 'In-progress' }] });
    expect(contract.record().steps[1]).toMatchObject({ status: 'In-progress', completed_on: null });
  });

  test.each([
    [[{ step: 2, completed_on: '2027-03-02' }], 'steps.0.completed_on'],
    [[{ step: 14, status: 'Completed' }], 'steps.0.step'],
    [[{ step: 2, step_id: 'nope' }], 'steps.0.step_id'],
    [[{ step: 2 }, { step_id: 'earnest-money' }], 'steps.1.step_id'],
  ])('refuses %j, naming %s', (steps, field) => {
    expect(Object.keys(created().edit({ steps }).refusal.fields)).toEqual([field]);
  });
});

describe('the status', () => {
  test('becomes Closed with the last step, on the day that the keys were released', () => {
    const contract = created();
    contract.edit({ steps: allSteps('Not required').slice(1, 11) });
    expect(
      typesOf(contract.edit({ steps: [{ step: 12, status: 'Completed', completed_on: '2027-04-12' }] })),
    ).toEqual(['StepStatusUpdated']);
    expect(contract.edit({ steps: [{ step: 13, status: 'Completed' }] }).events.at(-1)).toEqual({
      type: 'ContractClosed',
      data: { closedOn: '2027-04-12' },
    });
  });

  test('reopens with any step, and follows a corrected closing day without closing twice', () => {
    const contract = created();
    contract.edit({ steps: allSteps('Completed') });
    expect(typesOf(contract.edit({ steps: [{ step: 12, completed_on: '2027-04-08' }] }))).toEqual([
      'StepStatusUpdated',
      'ClosingDayCorrected',
    ]);
    expect(typesOf(contract.edit({ steps: [{ step: 4, status: 'In-progress' }] }))).toEqual([
      'StepStatusUpdated',
      'ContractReopened',
    ]);
    expect(contract.record()).toMatchObject({ contract_status: 'Pending', closed_on: '2027-04-08' });
    contract.edit({ steps: [{ step: 12, status: 'In-progress' }] });
    expect(contract.record().closed_on).toBe(null);
  });

  test('cannot be set by hand, and nor can the agent', () => {
    expect(
      created().edit({ contract_status: 'Closed', agent_email: 'x@example.com', updatedBy: 'x' }).events,
    ).toEqual([]);
  });
});

describe('dates', () => {
  test.each([{ closing_date: '2027-04-16' }, { steps: [{ step: 12, due_date: '2027-04-16' }] }])(
    '%j moves the closing and step 13, and nothing else',
    (edit) => {
      const contract = created();
      const before = dueDates(contract);
      contract.edit(edit);
      expect(dueDates(contract)).toEqual([...before.slice(0, 11), '2027-04-16', '2027-04-16']);
      expect(contract.record().closing_date).toBe('2027-04-16');
    },
  );

  test('a whole contract sent back with one of its two closing dates changed takes that one', () => {
    const contract = created();
    contract.edit({ ...contract.record(), closing_date: '2027-04-16' });
    expect(dueDates(contract).slice(11)).toEqual(['2027-04-16', '2027-04-16']);
  });

  test('two different closing dates are refused, as is one that is not after acceptance', () => {
    const fieldsOf = (edit) => Object.keys(created().edit(edit).refusal.fields);
    expect(fieldsOf({ closing_date: '2027-04-16', steps: [{ step: 12, due_date: '2027-04-17' }] })).toEqual([
      'closing_date',
    ]);
    expect(fieldsOf({ steps: [{ step: 12, due_date: '2027-03-01' }] })).toEqual(['closing_date']);
    expect(fieldsOf({ contract_acceptance_date: '2027-04-09' })).toEqual(['contract_acceptance_date']);
  });

  test('a corrected acceptance date moves its own step, and only offers the others', () => {
    const contract = created();
    contract.edit({
      steps: [
        { step: 2, status: 'Completed' },
        { step: 7, due_date: '2027-03-25' },
      ],
    });
    const offered = offerDates(contract.record(), { acceptance: '2027-03-03', closing: '2027-04-09' });
    expect(offered.map(({ step, dueDate }) => [step.step, dueDate])).toEqual([
      [3, '2027-03-05'],
      [4, '2027-03-13'],
      [5, '2027-03-13'],
      [6, '2027-03-18'],
    ]);

    const before = dueDates(contract);
    contract.edit({ contract_acceptance_date: '2027-03-03' });
    expect(dueDates(contract)).toEqual(['2027-03-03', ...before.slice(1)]);
    expect(contract.record().steps[0].completed_on).toBe('2027-03-03');
  });

  test('each records its cause', () => {
    const { events } = created().edit({
      closing_date: '2027-04-16',
      steps: [
        { step: 10, due_date: '2027-04-13' },
        { step: 11, due_date: '2027-04-15' },
      ],
    });
    expect(events.map(({ data }) => data.cause)).toEqual(['plan', 'hand', 'correction', 'correction']);
  });
});

describe('information', () => {
  test('a party keeps their id through changes, and leaves when their card is emptied', () => {
    const contract = created();
    const { id } = contract.edit({ buyer_name: 'Bea', buyer_email: 'BEA@Example.com' }).events[0].data;
    expect(contract.record().buyer_email).toBe('bea@example.com');
    expect(contract.edit({ buyer_name: null }).events).toEqual([
      { type: 'PartyUpdated', data: { partyId: id, name: null } },
    ]);
    expect(contract.edit({ buyer_email: '' }).events).toEqual([
      { type: 'PartyRemoved', data: { partyId: id } },
    ]);
  });

  test('a corrected address brings its zone, unless a zone that fits is sent with it', () => {
    const zoneAfter = (edit) => {
      const contract = created({ state: 'TX', zipcode: '78704' });
      contract.edit(edit);
      return contract.record().time_zone;
    };
    expect(zoneAfter({ state: 'NY', time_zone: 'America/Chicago' })).toBe('America/New_York');
    expect(zoneAfter({ zipcode: '79901' })).toBe('America/Denver');
    expect(zoneAfter({ zipcode: '79901', time_zone: 'America/Chicago' })).toBe('America/Chicago');
  });

  test('an archived contract takes no edit, and archiving again does nothing', () => {
    const contract = created();
    expect(typesOf(contract.archive())).toEqual(['ContractArchived']);
    expect(contract.archive().events).toEqual([]);
    expect(contract.edit({ city: 'Mesa' }).refusal.reason).toBe('not-found');
  });
});

describe('two people who began from the same version', () => {
  test('both keep their changes to different fields, even when each sends the whole contract', () => {
    const contract = created();
    const base = contract.record();
    const withStep = (change) => base.steps.map((step) => (step.step === 4 ? { ...step, ...change } : step));
    contract.edit({ ...base, sale_price: 450000, steps: withStep({ status: 'Completed' }) });
    contract.edit({ ...base, buyer_name: 'Bea', steps: withStep({ comments: 'Roof is sound' }) });
    expect(contract.record()).toMatchObject({ sale_price: 450000, buyer_name: 'Bea' });
    expect(contract.record().steps[3]).toMatchObject({
      status: 'Completed',
      completed_on: '2027-03-10',
      comments: 'Roof is sound',
    });
  });

  test('may make the same change', () => {
    const contract = created();
    contract.edit({ version: 1, sale_price: 1 });
    expect(contract.edit({ version: 1, sale_price: 1 })).toEqual({ ok: true, events: [] });
  });

  test('clash on one field: the later saves nothing, and learns both values', () => {
    const contract = created();
    contract.edit({
      version: 1,
      steps: [
        { step: 12, due_date: '2027-04-16' },
        { step: 4, comments: 'Theirs' },
      ],
    });
    const { refusal } = contract.edit({
      version: 1,
      city: 'Mesa',
      closing_date: '2027-04-20',
      steps: [{ step: 4, comments: 'Mine' }],
    });
    expect(refusal.conflicts).toEqual([
      { field: 'closing_date', label: 'Closing date', theirs: '2027-04-16', yours: '2027-04-20' },
      {
        field: 'steps.0.comments',
        step_id: 'inspection',
        label: 'Comments of step 4',
        theirs: 'Theirs',
        yours: 'Mine',
      },
    ]);
    expect(contract.record().city).toBe('Phoenix');
  });
});
