import { OFFERS_VERSION } from '#domain/contracts/change-plan/offer.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { Relation } from '#domain/contracts/rights.ts';
import { OUTSIDERS } from '#domain/contracts/rights.ts';
import type { DigestWindow } from '#domain/messages/due-steps.ts';
import { digestWindows } from '#domain/messages/due-steps.ts';
import type { View } from '../runner/view.ts';

interface Row {
  contract_id: string;
  /** By relation. Team members use the agent's windows. */
  windows: Partial<Record<Relation, DigestWindow[]>>;
}

/** When each open contract belongs in whose digest. */
export const digestWindowsView: View<Contract | null, Row> = {
  name: 'digest_windows',
  version: 2 + OFFERS_VERSION,
  schema: 'create table digest_windows (contract_id uuid primary key, windows json not null);',
  key: ['contract_id'],
  aggregate: contractAggregate,
  rowsOf(contract): Row[] {
    if (contract?.status !== 'Pending' || contract.archive) return [];
    const windows = (['agent', ...OUTSIDERS] as const).map((relation) => [
      relation,
      digestWindows(contract, relation),
    ]);
    return [{ contract_id: contract.id, windows: Object.fromEntries(windows) }];
  },
};
