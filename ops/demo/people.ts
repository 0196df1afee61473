import type { Dependencies } from '#command-api/dependencies.ts';
import { NO_SUCH_CONTRACT } from '#domain/contracts/rights.ts';
import { chooseReminders } from '#domain/messages/choose-reminders.ts';
import { addPerson } from '#domain/people/change-people.ts';
import { shutOut } from '#domain/people/disown.ts';
import type { NewPerson } from '#domain/people/input.ts';
import { listContracts } from '#projections/contracts/list-contracts.ts';
import { provideLink } from '#workers/people/links.ts';
import { OTHER_AGENTS } from './caseload.ts';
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
export async function seedPeople(deps: Dependencies, stage: Stage): Promise<void> {
  const at = deps.clock();
  const { items } = await listContracts(deps.db, {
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
    const contract = await deps.contracts.load(id);
    const buyer = contract?.parties.find(({ role }) => role === 'buyer');
    for (const { email } of [AGENT, COORDINATOR])
      if (contract && buyer) await provideLink(deps, contract, buyer, { kind: 'user', email });
  }
}

/** On one of the coordinator's files, the inspector's address is mistyped, and its owner chose "not me". */
export async function seedNotMe(
  { db, contracts, activities, clock }: Dependencies,
  stage: Stage,
): Promise<void> {
  const [at, agent, email] = [clock(), OTHER_AGENTS.at(-1)?.email ?? '', 'inspektor@example.com'];
  const list = { status: 'Pending', archived: 'no', order: 'latest', limit: 1, now: at } as const;
  const { items } = await listContracts(db, { ...list, whose: { agent, side: 'both' } });
  for (const { contract_id: id } of items) {
    const person = { contract_id: id, role: 'inspector', name: 'Walt Ibarra', email } as const;
    const contract = await stage.onContract(
      { id, at, agent, email: COORDINATOR.email },
      (current, context) => (current ? addPerson(current, person, context) : NO_SUCH_CONTRACT),
    );
    const actor = { kind: 'system' } as const;
    await contracts.execute(id, { actor, decide: () => shutOut(contract, email) });
    await activities.execute(id, { actor, decide: (activity) => chooseReminders(activity, email, 'not-me') });
  }
}
