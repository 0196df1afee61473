import { sql } from 'kysely';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import { type Contract, type ContractStatus, closingDateOf } from '#domain/contracts/contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { type Lack, lackOf } from '#domain/documents/missing.ts';
import { formatAddress } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import { amongChanged, type LivePageRequest } from '../changed-rows.ts';
import type { Database } from '../database.ts';
import { fetchRows } from '../fetch-rows.ts';
import { type Page, pageOf } from '../page.ts';
import type { View } from '../runner/view.ts';

interface LackingFile extends Lack {
  contract_id: string;
  file_number: string | null;
  address: string;
  time_zone: TimeZone;
  agent_email: string;
  contract_status: ContractStatus;
  closing_date: CalendarDate;
}

/** One row for each of a brokerage's contracts that lacks a required document, or has none at all. */
export const lackingFilesView: View<Contract | null, LackingFile & { brokerage_id: string }> = {
  name: 'lacking_files',
  version: 2,
  schema: `
    create table lacking_files (
      contract_id uuid primary key,
      brokerage_id uuid not null,
      file_number text,
      address text not null,
      time_zone text not null,
      agent_email text not null,
      contract_status text not null,
      closing_date date not null,
      missing jsonb not null,
      items jsonb not null,
      no_documents boolean not null
    );
    create index on lacking_files (brokerage_id, closing_date, contract_id);
  `,
  key: ['contract_id'],
  aggregate: contractAggregate,
  rowsOf(contract): (LackingFile & { brokerage_id: string })[] {
    if (!contract?.filing || contract.archive) return [];
    const lack = lackOf(contract);
    if (!lack) return [];
    return [
      {
        contract_id: contract.id,
        brokerage_id: contract.filing.brokerageId,
        file_number: contract.filing.fileNumber,
        address: formatAddress(contract.property),
        time_zone: contract.property.timeZone,
        agent_email: contract.agent.email,
        contract_status: contract.status,
        closing_date: closingDateOf(contract),
        ...lack,
      },
    ];
  },
};

type Cursor = [closingDate: CalendarDate, contractId: string];

interface LackingRequest extends LivePageRequest<Cursor> {
  brokerageId: string;
  agent?: string | undefined;
  steps: 'all' | 'completed';
}

/** Sorted by closing date, earliest first. */
export async function listLackingFiles(
  db: Database,
  { brokerageId, agent, steps, cursor, limit, changed, until_cursor: end }: LackingRequest,
): Promise<Page<LackingFile, Cursor>> {
  const listing = sql<LackingFile>`
    select contract_id, file_number, address, time_zone, agent_email, contract_status, closing_date,
      missing, items, no_documents
    from lacking_files where brokerage_id = ${brokerageId}
      ${agent ? sql`and agent_email = ${agent}` : sql``}
      ${steps === 'completed' ? sql`and (items @> '[{"is_due": true}]' or (no_documents and contract_status <> 'Pending'))` : sql``}
      ${cursor ? sql`and (closing_date, contract_id) > (${cursor[0]}, ${cursor[1]})` : sql``}
      ${amongChanged('contract_id', changed)}
      ${end ? sql`and (closing_date, contract_id) <= (${sql.join(end)})` : sql``}
    order by closing_date, contract_id limit ${limit + 1}`;
  const rows = await fetchRows(db, listing, limit);
  const items = rows.map((row) => ({
    ...row,
    missing: row.missing.filter(({ status }) => steps === 'all' || status === 'Completed'),
    items: row.items.filter(({ is_due }) => steps === 'all' || is_due),
  }));
  return pageOf(items, limit, (item) => [item.closing_date, item.contract_id]);
}
