import { activityAggregate } from '../../contracts/activity/activity.ts';
import { AGENT } from '../../contracts/testing/scenario.ts';

/** What the agent would write a message in, at noon in Phoenix on March 3. */
export function sceneOf(contract, changes = {}) {
  const account = { email: AGENT, name: 'Sam Sample', phone: '+16025550100', company: null, signature: null };
  const agentAccount = {
    ...account,
    team: [],
    teamVersion: 0,
    teamHistory: [],
    formerMembers: [],
    blockedBy: [],
  };
  return {
    contract,
    account: agentAccount,
    agentAccount,
    endedByRestore: [],
    today: '2027-03-03',
    activity: activityAggregate.initial,
    sender: AGENT,
    senderAccount: account,
    unsubscribed: [],
    now: '2027-03-03T19:00:00.000Z',
    ...changes,
  };
}
