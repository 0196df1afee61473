import { addPerson } from '#domain/contract/people/change-people.ts';
import type { NewPerson } from '#domain/contract/people/input.ts';
import { NO_SUCH_CONTRACT } from '#domain/contract/rights.ts';
import { provideLink } from '#projections/client-links/links.ts';
import { listContracts } from '#projections/contract-lists/list-contracts.ts';
import type { Parts } from '../wiring/feature.ts';
import { AGENT, BUYER, COORDINATOR, user } from './office.ts';
import type { Stage } from './stage.ts';

// Every person and company here is made up.

export const OTHER_SIDES_AGENT = user('Agent', 'Noor Haddad', 'other.side', '0140');

const { name, email, phone } = OTHER_SIDES_AGENT;

const PEOPLE: Omit<NewPerson, 'contract_id'>[] = [
  { role: 'other_agent', name, email, phone, updates_steps: true },
  {
    role: 'escrow_officer',
    name: 'Carla Benton',
    email: 'carla.benton@example.com',
    phone: '(602) 555 0195 x220',
  },
  {
    role: 'inspector',
    name: 'Walt Ibarra',
    email: 'inspector@example.com',
    phone: '(480) 555 0141',
    reminders: false,
  },
  { role: 'hoa', name: 'Sample Ranch Owners Association', phone: '(480) 555 0142' },
];

/** Puts the rest of the deal's people on the demo buyer's open contracts with the demo agent, and gives her a link. */
export async function seedPeople(parts: Parts, stage: Stage): Promise<void> {
  const at = parts.clock();
  const { items } = await listContracts(parts.db, {
    whose: { party: BUYER.email, roles: ['buyer'] },
    status: 'Pending',
    archived: 'no',
    order: 'earliest',
    limit: 10,
    now: at,
  });
  for (const { contract_id: id } of items.filter(({ agent_email }) => agent_email === AGENT.email)) {
    const scene = { id, at, agent: AGENT.email, email: COORDINATOR.email };
    for (const person of PEOPLE) {
      await stage.onContract(scene, (contract, context) =>
        contract ? addPerson(contract, { contract_id: id, ...person }, context) : NO_SUCH_CONTRACT,
      );
    }
    const contract = await parts.contracts.load(id);
    const buyer = contract?.parties.find(({ role }) => role === 'buyer');
    if (contract && buyer) await provideLink(parts, contract, buyer, { kind: 'user', email: AGENT.email });
  }
}
