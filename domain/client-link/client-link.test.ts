import { expect, test } from 'vitest';
import { activityAggregate } from '../activity/activity.ts';
import { fold } from '../aggregate.ts';
import { created } from '../contract/testing/scenario.ts';
import { linkStatusOf } from './client-link.ts';
import { giveLink, revokeLink } from './give-link.ts';
import { isUpTo } from './own-steps.ts';

const ANN = 'ann@example.com';

/** A contract that closes on April 9, whose buyer has a link. */
function linked(fields = { buyer_name: 'Ann', buyer_email: ANN }) {
  const contract = created(fields);
  let activity = activityAggregate.initial;
  const buyer = () => contract.stateAt().parties[0];
  function record(decision) {
    activity = fold(activityAggregate, decision.events ?? [], activity);
    return decision;
  }
  const give = (overrides = {}) => {
    const command = { contract: contract.stateAt(), party: buyer(), today: '2027-03-10', automatic: false };
    return record(giveLink(activity, { ...command, linkId: 'link', ...overrides }));
  };
  give();
  const append = (type, data = {}) => contract.give(() => ({ ok: true, events: [{ type, data }] }));
  return {
    edit: contract.edit,
    buyer,
    give,
    append,
    revoke: () => record(revokeLink(activity, buyer())),
    deleteAndRestore: () => [contract.archive(), append('ContractRestored')],
    status: (today = '2027-03-10') =>
      linkStatusOf(contract.stateAt(), buyer(), activity.links.get(buyer().id), today),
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
  expect(link.give({ automatic: true }).ok).toBe(false);
  expect(link.status()).toBe('revoked');
  link.give();
  expect(link.status()).toBe('active');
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
