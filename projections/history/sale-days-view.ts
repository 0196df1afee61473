import type { Contract } from '#domain/contracts/contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { type SaleType, saleTypeOf } from '#domain/history/entry-types.ts';
import { streamName } from '#event-store/streams.ts';
import type { View } from '../runner/view.ts';

interface SaleDayRow {
  stream: string;
  version: number;
  type: SaleType;
}

/** The events at which a sale closed or was reopened, which their own types do not tell. */
export const saleDaysView: View<Contract | null, SaleDayRow> = {
  name: 'sale_days',
  version: 1,
  schema:
    'create table sale_days (stream text collate "C", version integer, type text not null, primary key (stream, version))',
  key: ['stream', 'version'],
  aggregate: contractAggregate,
  rowsOf: (contract, id) =>
    contract?.saleDays.map(({ version, closedOn }) => ({
      stream: streamName(contractAggregate, id),
      version,
      type: saleTypeOf(closedOn),
    })) ?? [],
};
