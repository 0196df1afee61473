import { sql } from 'kysely';
import type { NamedContract, Subject } from '#domain/audit/seals/seal.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { type Address, formatAddress } from '#domain/places/address.ts';
import { parseStream } from '#event-store/streams.ts';
import type { Database } from '../../database.ts';
import { listSetAside } from '../../runner/set-aside/set-aside.ts';
import { inScope, isInScope, type Scope } from '../../teams/scope.ts';

const scopeOf = ({ kind, id, name }: Subject): Scope =>
  kind === 'brokerage' ? { brokerageId: id } : { agents: [{ agent: name, side: 'both' }] };

/** The subject's contracts according to the views, by id. Deleted and set-aside ones are among them. */
export async function listedContracts(db: Database, subject: Subject): Promise<Map<string, NamedContract>> {
  const scope = scopeOf(subject);
  const { rows } = await sql<Address & { contract_id: string; file_number: string | null }>`
    select contract_id, file_number, address, apartment, city, state, zipcode from contract_summaries c
    where ${inScope('c', scope)} order by left(file_number, 4), length(file_number), file_number, created_at`.execute(
    db,
  );
  const listed = new Map<string, NamedContract>();
  for (const { contract_id, file_number, ...address } of rows)
    listed.set(contract_id, { contract_id, file_number, address: formatAddress(address) });

  // A rebuild leaves these without a row.
  for (const aside of await listSetAside(db)) {
    const { category, id } = parseStream(aside.stream);
    if (category === contractAggregate.category && isInScope(aside, scope) && !listed.has(id))
      listed.set(id, { contract_id: id, file_number: null, address: null });
  }
  return listed;
}
