import type { Contract } from '#domain/contracts/contract.ts';
import { labelOf } from '#domain/contracts/party.ts';
import { accessTo, audiencesOf, type Relation, relationOfRole } from '#domain/contracts/rights.ts';
import { sidesOverlap } from '#domain/side.ts';
import { brokerageOf, loadAccount } from '#event-store/repositories.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Reader } from './schemas.ts';

/** Everyone who can open the contract, so that an audience can be shown as names. */
export async function readersOf(
  { accounts, brokerages }: Dependencies,
  contract: Contract,
): Promise<Reader[]> {
  const [account, brokerage] = await Promise.all([
    loadAccount(accounts, contract.agent.email),
    brokerageOf(brokerages, contract),
  ]);
  const team = account?.team ?? [];
  const brokers = brokerage?.members.filter(({ role }) => role === 'broker') ?? [];
  const insiders = new Map([
    ...brokers.map(({ email }) => [email, 'Broker'] as const),
    ...team
      .filter(({ side }) => sidesOverlap(side, contract.side))
      .map(({ email }) => [email, 'Coordinator'] as const),
    [contract.agent.email, 'Agent'] as const,
  ]);

  const office = [...insiders].reverse().map(async ([email, role]) => ({
    name: (await loadAccount(accounts, email))?.name || email,
    role,
    audiences: audiencesOf('agent', contract.side),
  }));
  const parties = contract.parties
    .filter(({ email }) => !email || !insiders.has(email))
    .map((party) => {
      const relation: Relation = party.email
        ? accessTo(contract, party.email, { team, brokerage }).relation
        : relationOfRole(party.role);
      return {
        name: party.name ?? party.email ?? labelOf(party),
        role: labelOf(party),
        audiences: audiencesOf(relation, contract.side),
      };
    });
  return [...(await Promise.all(office)), ...parties.filter(({ audiences }) => audiences.length > 0)];
}
