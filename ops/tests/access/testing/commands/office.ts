import { newMarker } from '../markers.ts';
import { AGENTS, COORDINATORS, editorsOf } from '../model.ts';
import { ok } from '../stage.ts';
import { SIDES } from './tools.ts';

export function officeCommands({ pick, world, users, teams, live, each, whole, change, other }) {
  const memberships = (isMember) =>
    AGENTS.flatMap((agent) =>
      COORDINATORS.filter((who) => who in teams[agent] === isMember).map((who) => ({ agent, who })),
    );

  async function setTeam(agent, who, side) {
    if (side) teams[agent][who] = side;
    else delete teams[agent][who];
    const sides = Object.entries(teams[agent]).map(([member, its]) => [users[member].email, its]);
    await ok(
      users[agent].patch('/sub-users', {
        subscription_users: sides.map(([email]) => email),
        sides: Object.fromEntries(sides),
      }),
    );
    return (gainer) => side && gainer === who;
  }

  return {
    addMember: each(memberships(false), ({ agent, who, side }) =>
      setTeam(agent, who, side ?? (who === 'coordinator' ? 'both' : pick('side', ['buyer', 'seller']))),
    ),
    limitMember: each(memberships(true), ({ agent, who, side }) =>
      setTeam(agent, who, side ?? other('side', SIDES, teams[agent][who])),
    ),
    removeMember: each(memberships(true), ({ agent, who }) => setTeam(agent, who, null)),
    leaveTeam: each(memberships(true), async ({ agent, who }) => {
      await ok(users[who].post('/sub-users/leave', { agent_email: users[agent].email }));
      delete teams[agent][who];
    }),

    reassign: each(whole(live.filter(({ filed }) => filed)), async ({ deal }) => {
      deal.agent = other('to', AGENTS, deal.agent);
      await change(deal, 'post', '/contract/reassign', { agent_email: users[deal.agent].email }, 'broker');
      return (who) => editorsOf(world, deal).includes(who);
    }),
    release: each(whole(live.filter(({ filed }) => filed)), async ({ deal }) => {
      await change(deal, 'post', '/contract/release', {}, 'broker');
      deal.filed = false;
    }),
    file: each(whole(live.filter(({ filed }) => !filed)), async ({ deal }) => {
      await ok(users[deal.agent].post('/brokerage/file', { contract_ids: [deal.id] }));
      deal.filed = true;
      return (who) => who === 'broker';
    }),
    review: each(whole(live.filter(({ filed }) => filed)), async ({ deal }) => {
      const [note, { version }] = [newMarker('review'), await users.broker.readContract(deal.id)];
      await change(deal, 'post', '/contract/review', { version, note }, 'broker');
      deal.internal.push(note);
    }),
  };
}
