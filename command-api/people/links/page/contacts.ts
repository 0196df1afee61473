import { labelOf, sideOf } from '#domain/contracts/party.ts';
import { formatPhone, phoneLink } from '#domain/phone.ts';
import { type Side, sidesOverlap } from '#domain/side.ts';
import { type Html, html } from '#workers/outbox/html.ts';
import type { ClientView } from './client-view.ts';

interface Callable {
  label: string;
  name: string | null;
  phone: string | null;
}

function contactItem({ label, name, phone }: Callable): Html {
  const call =
    phone &&
    html`<a class="button" href="${phoneLink(phone)}">Call<span class="unseen"> ${name ?? label}</span></a>`;
  return html`<li><div><p class="muted">${label}</p>${name && html`<h3>${name}</h3>`}
${phone && html`<p>${formatPhone(phone)}</p>`}</div>${call}</li>`;
}

const OWN_AGENT = 'Your agent';
const AGENT_OF: Record<Side, string> = { buyer: "Buyer's agent", seller: "Seller's agent", both: 'Agent' };

/**
 * The page says "call your agent", so it must never present the other side's agent as theirs. Buyers and
 * sellers see their own agent, and everyone else is told which side the contract's agent represents.
 */
function agentsFor({ contract, viewer }: ClientView): Callable[] {
  const agent = { name: contract.agent_name ?? contract.agent_email, phone: contract.agent_phone };
  const side = sideOf(viewer.role);
  if (side && sidesOverlap(side, contract.side)) return [{ ...agent, label: OWN_AGENT }];
  const own = contract.people.filter(({ role }) => side && role === 'other_agent');
  return [
    ...own.map((person) => ({ ...person, label: OWN_AGENT })),
    { ...agent, label: AGENT_OF[contract.side] },
  ];
}

export function callOwnAgent(view: ClientView): Html | false {
  const phone = agentsFor(view).find(({ label }) => label === OWN_AGENT)?.phone;
  return (
    !!phone && html`<p class="buttons"><a class="button" href="${phoneLink(phone)}">Call your agent</a></p>`
  );
}

/**
 * The professionals on the deal. Buyers and sellers are left out, because a link can be forwarded and a
 * fraudster wants their names and numbers.
 */
export function whomToCall(view: ClientView): Html {
  const { contract, viewer } = view;
  const others = contract.people
    .filter(({ person_id, role }) => person_id !== viewer.id && !sideOf(role) && role !== 'other_agent')
    .filter(({ phone }) => phone)
    .map((person) => ({ ...person, label: labelOf(person) }));
  return html`<section class="card" aria-labelledby="call"><h2 id="call">Whom to call</h2>
<ul class="rows">${[...agentsFor(view), ...others].map(contactItem)}</ul></section>`;
}
