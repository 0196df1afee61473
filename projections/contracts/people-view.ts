import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { PartyRole } from '#domain/contracts/party.ts';
import { isShutOut, type Relation, relationTo } from '#domain/contracts/rights.ts';
import { isMuted, quietDayOf } from '#domain/contracts/switch-reminders.ts';
import type { View } from '../runner/view.ts';

interface ContractPersonRow {
  contract_id: string;
  email: string;
  /** Every way in which the contract names this address. */
  roles: (PartyRole | 'agent')[];
  /** The relation from being named on the contract, ignoring teams. So a coordinator is a `stranger` here. */
  relation: Relation;
  muted: boolean;
  /** On this day the contract is no reason to send them a digest. */
  quiet_on: CalendarDate | null;
}

/** One row for each address that a contract names, until the contract is archived. */
export const contractPeopleView: View<Contract | null, ContractPersonRow> = {
  name: 'contract_people',
  version: 4,
  schema: `
    create table contract_people (
      contract_id uuid,
      email text collate "C",
      roles text[] not null,
      relation text not null,
      muted boolean not null,
      quiet_on date,
      primary key (email, contract_id)
    );
    create index on contract_people (contract_id);
  `,
  key: ['email', 'contract_id'],
  aggregate: contractAggregate,
  rowsOf(contract): ContractPersonRow[] {
    if (!contract || contract.archive) return [];
    const parties = contract.parties.filter(({ email }) => !isShutOut(contract, email));
    const named = [{ role: 'agent', email: contract.agent.email } as const, ...parties];
    const emails = new Set(named.flatMap(({ email }) => email ?? []));
    return [...emails].map((email) => {
      const relation = relationTo(contract, email, []);
      const roles = named.filter((person) => person.email === email).map(({ role }) => role);
      return {
        contract_id: contract.id,
        email,
        roles,
        relation,
        muted: isMuted(contract, email, relation),
        quiet_on: quietDayOf(contract, email, relation),
      };
    });
  },
};
