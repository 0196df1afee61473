import { labelOf, sideOf } from '#domain/contract/party.ts';
import { formatPhone, phoneLink } from '#domain/phone.ts';
import { type Html, html } from '#projections/mail/html.ts';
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

/**
 * The people who work on the deal. A link can be forwarded, so it lists no buyer or seller: theirs are the
 * names and numbers that a forger wants. The other side's agent is for the agent to call.
 */
export function whomToCall({ contract, reader }: ClientView): Html {
  const others = contract.people
    .filter(({ person_id, role }) => person_id !== reader.id && !sideOf(role) && role !== 'other_agent')
    .filter(({ phone }) => phone)
    .map((person) => ({ ...person, label: labelOf(person) }));
  const agent = {
    label: 'Agent',
    name: contract.agent_name ?? contract.agent_email,
    phone: contract.agent_phone,
  };
  return html`<section class="card" aria-labelledby="call"><h2 id="call">Whom to call</h2>
<ul class="rows">${[agent, ...others].map(contactItem)}</ul></section>`;
}
