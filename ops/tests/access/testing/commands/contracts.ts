import { newMarker } from '../markers.ts';
import { AGENTS, COORDINATORS, changeSide, editorsOf, insidersOf } from '../model.ts';
import { SIDES } from './tools.ts';

export function contractCommands({
  stage,
  pick,
  world,
  users,
  teams,
  deals,
  live,
  each,
  whole,
  change,
  other,
}) {
  return {
    create: each(
      deals.length < 2 ? [{}] : [],
      async ({ agent = pick('agent', AGENTS), side = pick('side', [undefined, ...SIDES]) }) => {
        const unlimited = COORDINATORS.filter((who) => teams[agent][who] === 'both');
        const address = newMarker('address');
        const id = await users[pick('by', [agent, ...unlimited])].createContract({
          address: `1 ${address} Rd`,
          closing_date: '2028-03-01',
          agent_email: users[agent].email,
          ...(side && { side }),
        });
        const lists = { cards: [], steps: [], documents: [], internal: [], todos: [], appointments: [] };
        const sets = { shutOut: new Set(), unmailable: new Set() };
        deals.push({ id, agent, side: side ?? undefined, address, filed: true, ...lists, ...sets });
      },
    ),

    // It admits only a coordinator whom the agent has limited to a side that the contract now has.
    changeSide: each(whole(live), async ({ deal }) => {
      const side = other('side', SIDES, deal.side ?? 'both');
      const before = editorsOf(world, deal);
      const by = pick(
        'by',
        before.filter((who) => [undefined, 'both'].includes(teams[deal.agent][who])),
      );
      await change(deal, 'patch', '/contract', { side }, by);
      changeSide(deal, side);
      return (who) => !before.includes(who) && editorsOf(world, deal).includes(who);
    }),

    delete: each(whole(live), async ({ deal }) => {
      await change(deal, 'patch', '/contract/archive', {}, deal.agent);
      Object.assign(deal, { deleted: true, seenBeforeDeletion: stage.seen });
    }),
    // Outside the team, each person gets back no more than they were seen to have.
    restore: each(whole(deals.filter(({ deleted }) => deleted)), async ({ deal }) => {
      await change(deal, 'post', '/contract/restore', {}, deal.filed ? 'broker' : deal.agent);
      deal.deleted = false;
      return (who, marker) =>
        insidersOf(world, deal).includes(who) || deal.seenBeforeDeletion[who].has(marker);
    }),
  };
}
