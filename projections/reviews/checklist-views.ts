// Together, these two show which open files have yet to take their brokerage's latest checklist.
import { sql } from 'kysely';
import { type Brokerage, brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import { endedOn } from '#domain/contracts/checklist/periods.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { Database } from '../database.ts';
import type { View } from '../runner/view.ts';

interface Followed {
  brokerage_id: string;
  checklist_version: number;
}

export const officeChecklistsView: View<Brokerage | null, Followed> = {
  name: 'office_checklists',
  version: 1,
  schema: 'create table office_checklists (brokerage_id uuid primary key, checklist_version int not null);',
  key: ['brokerage_id'],
  aggregate: brokerageAggregate,
  rowsOf: (brokerage) =>
    brokerage ? [{ brokerage_id: brokerage.id, checklist_version: brokerage.checklist.version }] : [],
};

export const openFilesView: View<Contract | null, Followed & { contract_id: string }> = {
  name: 'open_files',
  version: 1,
  schema: `
    create table open_files (
      contract_id uuid primary key,
      brokerage_id uuid not null,
      checklist_version int not null
    );
    create index on open_files (brokerage_id, checklist_version);
  `,
  key: ['contract_id'],
  aggregate: contractAggregate,
  rowsOf(contract): (Followed & { contract_id: string })[] {
    if (!contract?.filing || contract.archive || endedOn(contract)) return [];
    const { brokerageId, checklist } = contract.filing;
    return [{ contract_id: contract.id, brokerage_id: brokerageId, checklist_version: checklist.version }];
  },
};

/** Of one brokerage, or of all. */
export async function filesBehindChecklist(
  db: Database,
  limit: number,
  brokerageId?: string,
): Promise<string[]> {
  const { rows } = await sql<{ contract_id: string }>`
    select contract_id from office_checklists office join open_files file using (brokerage_id)
    where file.checklist_version < office.checklist_version
      ${brokerageId ? sql`and brokerage_id = ${brokerageId}` : sql``}
    limit ${limit}`.execute(db);
  return rows.map((row) => row.contract_id);
}
