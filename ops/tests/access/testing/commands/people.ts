import { newPhone } from '../markers.ts';
import { OUTSIDERS } from '../model.ts';
import { ok, THIEF } from '../stage.ts';

const FIXED_ROLES = ['buyer', 'co_buyer', 'seller', 'loan_officer'];
const FURTHER_ROLES = ['additional_buyer', 'additional_seller', 'other_agent', 'attorney'];
/** Colleagues buy and sell homes too, and must keep no more than their card gives when they leave the team. */
const NAMEABLE = [...OUTSIDERS, 'coordinator', 'secondAgent'];

export function peopleCommands({
  stage,
  pick,
  users,
  addresses,
  live,
  each,
  whole,
  cards,
  linkable,
  editor,
  change,
  other,
}) {
  function fillCard(deal, card, who, phone) {
    Object.assign(card, { who, phone, contact: [phone, ...(addresses[who] ? [addresses[who]] : [])] });
    deal.internal.push(...card.contact);
  }

  /** The person gains what their role sees, and others gain their card. */
  const admitsHolder = (card) => (who, marker) => who === card.who || card.contact.includes(marker);

  /** Losing one of two cards is a change of role: a buyer's attorney who is no longer a buyer sees the sellers' cards. */
  const admitsFormerHolder = (deal, former) => (who, marker) =>
    who === former &&
    deal.cards.some((card) => card.who === who) &&
    deal.cards.some(({ contact }) => contact.includes(marker));

  async function copyLink({ deal, card, by = editor(deal) }, path = '/contract/links') {
    const { url } = await change(deal, 'post', path, { person_id: card.id }, by);
    await stage.learn(url, by, card.who);
    return url;
  }

  return {
    addPerson: each(whole(live), async ({ deal, who = pick('who', NAMEABLE), role }) => {
      const free = FIXED_ROLES.filter((fixed) => !deal.cards.some((card) => card.role === fixed));
      const card = { role: role ?? pick('role', [...free, ...FURTHER_ROLES]) };
      fillCard(deal, card, who, newPhone());
      const person = { role: card.role, name: 'Sam Sample', email: users[who].email, phone: card.phone };
      await change(deal, 'post', '/contract/people', person);
      const { people } = await users[deal.agent].readContract(deal.id);
      card.id = people.find(({ phone }) => phone?.endsWith(card.phone)).person_id;
      deal.cards.push(card);
      return admitsHolder(card);
    }),

    removePerson: each(cards(), async ({ deal, card }) => {
      await change(deal, 'post', '/contract/people/remove', { person_id: card.id });
      deal.cards.splice(deal.cards.indexOf(card), 1);
      return admitsFormerHolder(deal, card.who);
    }),

    correctAddress: each(cards(), async ({ deal, card }) => {
      const former = admitsFormerHolder(deal, card.who);
      fillCard(deal, card, other('who', NAMEABLE, card.who), card.phone);
      await change(deal, 'patch', '/contract/people', { person_id: card.id, email: users[card.who].email });
      return (who, marker) => who === card.who || marker === addresses[card.who] || former(who, marker);
    }),

    changeRole: each(
      cards(({ role }) => FURTHER_ROLES.includes(role)),
      async ({ deal, card }) => {
        card.role = other('role', FURTHER_ROLES, card.role);
        await change(deal, 'patch', '/contract/people', { person_id: card.id, role: card.role });
        return admitsHolder(card);
      },
    ),

    notMe: each(
      cards((card, deal) => linkable(card, deal) && stage.notMe.has(`${card.who} ${deal.id}`)),
      async ({ deal, card: { who } }) => {
        const reply = await fetch(stage.notMe.get(`${who} ${deal.id}`), { method: 'POST' });
        await ok({ status: reply.status, body: await reply.text() });
        deal.shutOut.add(who);
        deal.unmailable.add(who);
      },
    ),

    letBackIn: each(
      cards((card, deal) => !linkable(card, deal)),
      async ({ deal, card }) => {
        await change(deal, 'post', '/contract/people/readmit', { email: users[card.who].email });
        deal.shutOut.delete(card.who);
        return (who) => who === card.who;
      },
    ),

    copyLink: each(cards(linkable), async (on) => void (await copyLink(on))),
    sendLink: each(
      cards(({ who }, deal) => !deal.unmailable.has(who)),
      async (on) => void (await copyLink(on, '/contract/links/invite')),
    ),
    revokeLink: each(cards(linkable), async ({ deal, card }) => {
      await stage.learn(await copyLink({ deal, card }), THIEF);
      await change(deal, 'post', '/contract/links/revoke', { person_id: card.id });
    }),
  };
}
