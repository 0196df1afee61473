import { expect, test } from 'vitest';
import { fold } from '../../aggregate.ts';
import { activityAggregate } from '../../contracts/activity/activity.ts';
import { AGENT, created } from '../../contracts/testing/scenario.ts';
import { accountAggregate } from '../../identity/account.ts';
import { linkStatusOf } from './client-link.ts';
import { giveLink, revokeLink } from './give-link.ts';
import { isUpTo } from './own-steps.ts';

const ANN = 'ann@example.com';

const TC = 'tc@example.com';

/** A contract that closes on April 9, whose buyer has a link. */
function linked(fields = { buyer_name: 'Ann', buyer_email: ANN }) {
  const contract = created(fields);
  let activity = activityAggregate.initial;
  const buyer = () => contract.stateAt().parties[0];
  let account = fold(accountAggregate, [{ type: 'AccountOpened', data: {}, version: 1 }]);
  const facts = (today = '2027-03-10') => ({
    contract: contract.stateAt(),
    account,
    endedByRestore: [],
    today,
  });
  function changeTeam(side, recordedAt) {
    const type =
      account.team.length > 0 ? `TeamMember${side ? 'SideChanged' : 'Removed'}` : 'TeamMemberAdded';
    const event = { type, data: { email: TC, side }, version: account.teamVersion + 2, recordedAt };
    account = fold(accountAggregate, [event], account);
  }
  function record(decision) {
    activity = fold(activityAggregate, decision.events ?? [], activity);
    return decision;
  }
  const give = (overrides = {}) => {
    const command = { ...facts(), party: buyer(), viewer: contract.stateAt().agent.email };
    return record(giveLink(activity, { ...command, linkId: 'link', ...overrides }));
  };
  give();
  const append = (type, data = {}) => contract.give(() => ({ ok: true, events: [{ type, data }] }));
  return {
    edit: contract.edit,
    buyer,
    give,
    append,
    changeTeam,
    giveAs010(recordedAt) {
      const data = { linkId: 'old', partyId: buyer().id, tenure: 0, email: ANN };
      record({ events: [{ type: 'LinkGiven', data, recordedAt }] });
    },
    revoke: () => record(revokeLink(activity, buyer())),
    deleteAndRestore: () => [contract.archive(), append('ContractRestored')],
    status: (today?) => linkStatusOf(facts(today), buyer(), activity.links.get(buyer().id)),
  };
}

test.each([
  ['the address is corrected and put back', { buyer_email: 'anne@example.com' }],
  ['the address is cleared and put back', { buyer_email: null }],
  ['the person leaves and comes back', { buyer_name: null, buyer_email: null }],
])('a link stays dead when %s', (_, change) => {
  const link = linked();
  link.edit(change);
  link.edit({ buyer_name: 'Ann', buyer_email: ANN });
  expect(link.status()).toBe('none');
});

test('a link stays dead when its contract is deleted and restored', () => {
  const link = linked();
  link.deleteAndRestore();
  expect(link.status()).toBe('none');
});

test('a new name ends only the link of someone who has no address', () => {
  const links = [linked(), linked({ buyer_name: 'Ann' })];
  for (const link of links) link.edit({ buyer_phone: '602 555 0100' });
  expect(links.map((link) => link.status())).toEqual(['active', 'active']);
  for (const link of links) link.edit({ buyer_name: 'Bob' });
  expect(links.map((link) => link.status())).toEqual(['active', 'none']);
});

test.each([
  ['the closing date', () => {}, '2027-05-09', '2027-05-10'],
  ['a later closing date', (link) => link.edit({ closing_date: '2027-04-20' }), '2027-05-20', '2027-05-21'],
  [
    'the day it closed',
    (link) => link.append('ContractClosed', { closedOn: '2027-04-01' }),
    '2027-05-01',
    '2027-05-02',
  ],
  [
    'a cancellation',
    (link) => link.append('ContractCancelled', { cancelledOn: '2027-03-11' }),
    '2027-04-10',
    '2027-04-11',
  ],
])('a link works for 30 days after %s', (_, change, last, next) => {
  const link = linked();
  change(link);
  expect([link.status(last), link.status(next)]).toEqual(['active', 'expired']);
  expect(link.give({ today: next }).ok).toBe(false);
});

test('a working link is kept, and only the team replaces a revoked one', () => {
  const link = linked();
  expect(link.give().events).toEqual([]);
  link.revoke();
  link.deleteAndRestore();
  expect(link.give({ viewer: null }).ok).toBe(false);
  expect(link.status()).toBe('revoked');
  link.give();
  expect(link.status()).toBe('active');
});

const FOR_THE_BUYER = { side: 'buyer', buyer_email: ANN };

test.each([
  [['buyer'], [], 'active'],
  [[], ['seller'], 'active'],
  [['buyer'], ['both'], 'active'],
  [['seller', 'both'], [], 'none'],
  [[null, 'both'], [], 'none'],
  [['buyer'], ['seller', 'buyer'], 'none'],
])(
  'after a coordinator who saw a link works on %j, and the contract is for %j, it is %s',
  (sides, represented, status) => {
    const link = linked(FOR_THE_BUYER);
    link.changeTeam('both');
    link.give({ viewer: TC });
    for (const side of sides) link.changeTeam(side);
    for (const side of represented) link.edit({ side });
    expect(link.status()).toBe(status);
  },
);

test('a link is not shown to someone who was removed while they asked', () => {
  expect(linked().give({ viewer: TC })).toMatchObject({ refusal: { reason: 'forbidden' } });
});

test('a link stays dead when its contract is reassigned and comes back', () => {
  const link = linked();
  for (const agentEmail of [TC, AGENT]) link.append('ContractReassigned', { agentEmail });
  expect(link.status()).toBe('none');
  expect(link.give().events).toMatchObject([{ type: 'LinkGiven', data: { replaces: 'access' } }]);
});

test.each([
  [['both', null], [], 'active'],
  [['both'], ['buyer'], 'active'],
  [['seller'], [null], 'active'],
  [['seller'], ['both'], 'active'],
  [['both'], [null, 'both'], 'none'],
  [[], ['both', null], 'none'],
  [['both'], ['seller'], 'none'],
])('a link of 0.1.0, with a coordinator on %j before it and on %j after, is %s', (before, after, status) => {
  const link = linked(FOR_THE_BUYER);
  for (const side of before) link.changeTeam(side, '2027-03-05T12:00:00.000Z');
  link.giveAs010('2027-03-06T12:00:00.000Z');
  for (const side of after) link.changeTeam(side, '2027-03-07T12:00:00.000Z');
  expect(link.status()).toBe(status);
});

test('a command that read an old card does not end the link of the new one', () => {
  const link = linked();
  const old = link.buyer();
  link.edit({ buyer_email: 'anne@example.com' });
  link.give();
  expect(link.give({ party: old }).ok).toBe(false);
  expect(link.status()).toBe('active');
});

test.each([
  ['co_buyer', ['buyer', 'both']],
  ['additional_seller', ['seller', 'both']],
  ['other_agent', ['seller', 'both']],
  ['escrow_officer', ['title']],
  ['loan_officer', ['lender']],
  ['hoa', []],
])("on a buyer's agent's contract, the steps of %s are those for %j", (role, own) => {
  const all = ['buyer', 'seller', 'both', 'agent', 'lender', 'title'];
  expect(all.filter((responsible) => isUpTo(role, 'buyer', { responsible }))).toEqual(own);
});
