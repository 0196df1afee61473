import type { Contract } from '#domain/contracts/contract.ts';
import type { Party } from '#domain/contracts/party.ts';
import { NO_SUCH_PERSON } from '#domain/people/change-people.ts';
import type { PersonIds } from '#domain/people/input.ts';
import { RequestRefused } from '#workers/errors.ts';
import { editableContract } from '../../contracts/access.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { Caller } from '../../http/api.ts';

/** A link grants access, just as adding a person does, so it needs the same right. */
export async function personOn(
  deps: Dependencies,
  { contract_id, person_id }: PersonIds,
  caller: Caller,
): Promise<{ contract: Contract; party: Party }> {
  const contract = await editableContract(deps, contract_id, caller);
  const party = contract.parties.find(({ id }) => id === person_id);
  if (!party) throw new RequestRefused(NO_SUCH_PERSON);
  return { contract, party };
}
