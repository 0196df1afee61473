import type { RowContract } from '#domain/transfer/read-row.ts';
import { keysOf } from '#domain/transfer/same-deal.ts';
import { derivedId } from '#event-store/streams.ts';

export interface RowIdentity {
  /** Identifies the row as written in the file, and stays the same through edits in the preview. */
  origin: string;
  /** The id of the contract that the row becomes. */
  id: string;
  /** The ids that an earlier import may have given it: if corrected in the preview, and if not. */
  earlierIds: string[];
  /** Empty if the row's address or acceptance date cannot be read. */
  keys: string[];
}

interface Reading {
  contract: RowContract;
  typed: Partial<Record<string, string>>;
  errors: readonly { field: string }[];
}

/**
 * A contract's id is derived from its deal. If the row was corrected into a different deal, the id is derived
 * from the original row instead, so that importing the file again finds that contract.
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
    // Two identical rows may be corrected into two different deals.
    const repeats = seen.get(name) ?? 0;
    seen.set(name, repeats + 1);
    const origin = givenOrigin ?? derivedId('import-row', name, String(repeats));
    const asMended = derivedId('import-mended', agent, origin);
    const asRead = derivedId('import', agent, name);
    const isMended = givenOrigin !== undefined && givenOrigin !== derivedId('import-row', name, '0');
    return { origin, id: isMended ? asMended : asRead, earlierIds: [asMended, asRead], keys };
  };
}
