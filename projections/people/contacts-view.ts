import type { Contract } from '#domain/contracts/contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { Contact, PartyRole } from '#domain/contracts/party.ts';
import { isShutOut } from '#domain/contracts/rights.ts';
import type { Side } from '#domain/side.ts';
import { plain } from '../contracts/search-text.ts';
import type { View } from '../runner/view.ts';

interface ContactRow extends Contact {
  contract_id: string;
  person_id: string;
  agent_email: string;
  side: Side;
  role: PartyRole;
  search: string;
  created_at: string;
}

/** Every named party of unarchived contracts. It serves as the agent's automatic address book. */
export const contactsView: View<Contract | null, ContactRow> = {
  name: 'contacts',
  version: 2,
  schema: `
    create table contacts (
      contract_id uuid,
      person_id text collate "C",
      agent_email text collate "C" not null,
      side text not null,
      role text not null,
      name text not null,
      email text,
      phone text,
      search text not null,
      created_at timestamptz not null,
      primary key (contract_id, person_id)
    );
    create index on contacts (agent_email);
  `,
  key: ['contract_id', 'person_id'],
  aggregate: contractAggregate,
  rowsOf(contract): ContactRow[] {
    if (!contract || contract.archive) return [];
    return contract.parties
      .filter(({ name, email }) => name && !isShutOut(contract, email))
      .map(({ id, role, name, email, phone }) => ({
        contract_id: contract.id,
        person_id: id,
        agent_email: contract.agent.email,
        side: contract.side,
        role,
        name,
        email,
        phone,
        search: plain(`${name} ${email ?? ''}`),
        created_at: contract.createdAt,
      }));
  },
};
