import type { RowContract } from '#domain/transfer/read-row.ts';
import { keysOf } from '#domain/transfer/same-deal.ts';
import { derivedId } from '#event-store/streams.ts';

export interface RowIdentity {
  /** Names the row as its file has it, and stays with it through edits in the preview. */
  origin: string;
  /** Of the contract that it becomes. */
  id: string;
  /** Of the contract that it may have become before: mended, and as it is. */
  earlierIds: string[];
  /** None while its address or its acceptance date cannot be read. */
  keys: string[];
}

interface Reading {
  contract: RowContract;
  typed: Partial<Record<string, string>>;
  errors: readonly { field: string }[];
}

/**
 * A contract's id follows from its deal. That of a row that was mended into another deal follows from the row as the
 * file has it, so that the file, imported again, finds it.
 */
export function rowIdentifier(agent: string): (reading: Reading, givenOrigin?: string) => RowIdentity {
  const seen = new Map<string, number>();
  return ({ contract, typed, errors }, givenOrigin) => {
    const { address, apartment, city, zipcode, contract_acceptance_date } = contract;
    const isWhole = !typed.apartment && !errors.some(({ field }) => field === 'address');
    const keys =
      address && city && zipcode && contract_acceptance_date && isWhole
        ? keysOf({ address, apartment, city, zipcode, contract_acceptance_date })
        : [];
    const asWritten = [
      address,
      apartment,
      city,
      zipcode,
      contract_acceptance_date,
      contract.closing_date,
      typed,
    ];
    const name = keys[0] ?? JSON.stringify(asWritten);
    // Two rows that read the same may be mended into two deals.
    const repeats = seen.get(name) ?? 0;
    seen.set(name, repeats + 1);
    const origin = givenOrigin ?? derivedId('import-row', name, String(repeats));
    const asMended = derivedId('import-mended', agent, origin);
    const asRead = derivedId('import', agent, name);
    const isMended = givenOrigin !== undefined && givenOrigin !== derivedId('import-row', name, '0');
    return { origin, id: isMended ? asMended : asRead, earlierIds: [asMended, asRead], keys };
  };
}
