import { describe, expect, test } from 'vitest';
import { outcomeOf } from '../load/clients.ts';
import { checkCommands, checkFileNumbers, checkStatuses } from './commands.ts';
import { checkDelivery, checkRepeats } from './mail.ts';
import { checkFloods, checkMemory, MAX_MEGABYTES } from './overload.ts';
import { checkViews } from './views.ts';

const guaranteesOf = (breaches) => breaches.map(({ guarantee }) => guarantee);
const event = (version, type, data = {}, more = {}) => ({
  stream: 'contract-a',
  version,
  type,
  data,
  commandId: 'one',
  ...more,
});

test.each([
  [[200], 'acknowledged'],
  [[0, 503, 201, 0], 'acknowledged'],
  [[409], 'refused'],
  [[503, 409], 'refused'],
  [[429], 'refused'],
  [[507], 'refused'],
  [[0], 'unknown'],
  [[500], 'unknown'],
  [[503, 429, 507], 'unknown'],
])('a command that was answered %j is %s', (statuses, outcome) => {
  expect(outcomeOf(statuses)).toBe(outcome);
});

describe('commands', () => {
  const receipt = { contractId: 'a', version: 3 };
  const edit = (statuses, receipts = statuses.includes(200) ? [receipt] : []) => ({
    mark: 'Mark1x',
    kind: 'edit',
    events: ['StepCommented', 'StepNoted'],
    outcome: outcomeOf(statuses),
    statuses,
    receipts,
  });
  const applied = (from, mark = 'Mark1x') => [
    event(from, 'StepCommented', { comments: mark }),
    event(from + 1, 'StepNoted', { internalNote: mark }),
  ];

  test.each([
    ['acknowledged and there', edit([503, 200]), applied(2), []],
    ['refused and absent', edit([409]), [], []],
    ['unknown and there', edit([0]), applied(2), []],
    ['unknown and absent', edit([0]), [], []],
    ['acknowledged and absent', edit([200]), applied(2, 'Mark11x'), ['lost']],
    ['refused and there', edit([409]), applied(2), ['refused']],
    ['there twice', edit([503, 200]), [...applied(2), ...applied(4)], ['twice']],
    ['unknown and half there', edit([0]), applied(2).slice(1), ['twice']],
    ['at another version than told', edit([200]), applied(5), ['receipts']],
    ['on another contract', edit([200], [{ ...receipt, contractId: 'b' }]), applied(2), ['receipts']],
    ['told two versions', edit([200, 200], [receipt, { ...receipt, version: 4 }]), applied(2), ['receipts']],
    ['refused when repeated', edit([200, 409]), applied(2), ['receipts']],
  ])('%s', (_name, entry, log, guarantees) => {
    expect(guaranteesOf(checkCommands([entry], log))).toEqual(guarantees);
  });

  test('a 500 to a command or a read is a breach, and a 503 is not', () => {
    const reads = [500, 503].map((status) => ({ path: '/tasks', status }));
    expect(checkStatuses({ entries: [edit([500, 200]), edit([503, 200])], reads })).toMatchObject([
      { detail: 'edit Mark1x was answered 500' },
      { detail: '/tasks was answered 500' },
    ]);
  });

  test('a filed contract has one number, which no other has', () => {
    const filed = (stream, ...numbers) => [
      event(2, 'ContractFiled', {}, { stream }),
      ...numbers.map((fileNumber) => event(3, 'FileNumberAssigned', { fileNumber }, { stream })),
    ];
    const log = [
      ...filed('a', '1'),
      ...filed('b', '1'),
      ...filed('c'),
      ...filed('d', '2', '3'),
      ...applied(2),
    ];
    expect(checkFileNumbers(log).map(({ detail }) => detail)).toEqual([
      'b has 1, as another contract does',
      'c has 0 file numbers',
      'd has 2 file numbers',
    ]);
  });
});

describe('mail', () => {
  const log = [
    event(1, 'ContractCreated', { property: '1 Mark1x St', parties: [{ email: 'ann@example.com' }] }),
    event(2, 'ContractAmended', { notify: true, signedOn: '2027-03-05' }),
  ];
  const copy = (more = {}) => ({
    messageId: '<1>',
    to: 'ann@example.com',
    subject: '1 Mark1x St: the contract was amended',
    text: 'An amendment, signed on Friday,\nMar 5. The signed contract governs.',
    sender: 'worker-1',
    at: 100_000,
    answered: true,
    ...more,
  });

  test.each([
    ['delivered', [copy()], []],
    ['delivered twice as one message', [copy(), copy()], []],
    ['never delivered', [], ['delivered']],
    ['delivered as two messages', [copy(), copy({ messageId: '<2>' })], ['repeats']],
    ['delivered to a stranger too', [copy(), copy({ to: 'bob@example.com' })], ['delivered']],
    ['about another amendment', [copy({ text: 'signed on Monday, Mar 8.' })], ['delivered', 'delivered']],
  ])('%s', (_name, copies, guarantees) => {
    expect(guaranteesOf(checkDelivery(log, [], copies))).toEqual(guarantees);
  });

  test('a digest that is due must come', () => {
    expect(guaranteesOf(checkDelivery([], ['ann@example.com'], []))).toEqual(['delivered']);
    expect(checkDelivery([], ['ann@example.com'], [copy({ text: '2 steps are overdue' })])).toEqual([]);
  });

  const fault = (name, part, from, to, target = 'worker-1') => ({
    name,
    part,
    targets: [target],
    from: (100 + from) * 1000,
    to: (100 + to) * 1000,
  });
  const kill = (at, target?) => fault('worker-kill', 'process', at, at + 1, target);
  const cut = (from, to) => fault('postgres-link-cut', 'postgres link', from, to);

  test.each([
    ['the reply was lost', false, [], true],
    ['its worker was killed at once', true, [kill(0)], true],
    ['its worker was killed while it could not record', true, [cut(0, 6), kill(5)], true],
    ['its worker was cut off for the whole lease', true, [cut(0, 31)], true],
    ['nothing happened', true, [], false],
    ['the other worker was killed', true, [kill(0, 'worker-2')], false],
    ['its worker was killed long after', true, [kill(5)], false],
    ['its worker had been killed before', true, [kill(-3)], false],
    ['its worker was cut off for a moment', true, [cut(0, 1)], false],
  ])('a repeat when %s', (_name, answered, faults, isAllowed) => {
    const copies = [copy({ answered }), copy({ at: 135_000 })];
    expect(guaranteesOf(checkRepeats(copies, faults, 30_000))).toEqual(isAllowed ? [] : ['repeats']);
  });
});

test('a view must have the rows of a rebuild, in any order, and no others', () => {
  const tasks = (...rows) => new Map([['tasks', rows]]);
  expect(checkViews(tasks('a', 'b'), tasks('b', 'a'))).toEqual([]);
  expect(checkViews(tasks('a', 'b'), tasks('a', 'c')).map(({ detail }) => detail)).toEqual([
    'tasks had a row that a rebuild lacks: b',
    'tasks lacked a row that a rebuild has: c',
  ]);
});

test('a flood must be answered', () => {
  expect(checkFloods([{ statuses: [200, 429, 503] }])).toEqual([]);
  expect(checkFloods([{ statuses: [0, 500, 200] }])).toMatchObject([
    { detail: 'In flood 1, 2 requests got no reply, 500' },
  ]);
});

test('every server must stay within the bound on memory', () => {
  const servers = [
    { name: 'api', peakMegabytes: () => MAX_MEGABYTES },
    { name: 'worker', peakMegabytes: () => MAX_MEGABYTES + 1 },
  ];
  expect(checkMemory(servers)).toMatchObject([
    { detail: `The server "worker" grew to ${MAX_MEGABYTES + 1} MB` },
  ]);
});
