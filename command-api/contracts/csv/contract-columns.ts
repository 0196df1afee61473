import { CANCELLATION_REASONS, EARNEST_MONEY_OUTCOMES } from '#domain/contracts/cancellation.ts';
import {
  COLUMN_FIELDS,
  COLUMN_HEADINGS,
  type ColumnField,
  OTHER_DEADLINES,
  otherDeadlinesOf,
} from '#domain/contracts/columns.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { Cell, Columns } from '../../http/csv.ts';

export const yesOrNo = (fact: boolean): string => (fact ? 'Yes' : 'No');

function cellOf(record: ContractRecord, field: ColumnField): Cell {
  const { cancellation } = record;
  switch (field) {
    case 'hoa':
      return yesOrNo(record.hoa);
    case 'closed_on':
      // Without a completion date, `closed_on` is just the due date. An import would read that as on time.
      return record.steps.some((step) => step.role === 'closing' && !step.completed_on)
        ? null
        : record.closed_on;
    case 'cancelled_on':
      return cancellation?.cancelled_on ?? null;
    case 'cancellation_reason':
      return cancellation && CANCELLATION_REASONS[cancellation.reason];
    case 'earnest_money_outcome':
      return cancellation && EARNEST_MONEY_OUTCOMES[cancellation.earnest_money];
    default:
      return record[field];
  }
}

const RECORD_COLUMNS: Columns<ContractRecord> = {
  ...Object.fromEntries(
    COLUMN_FIELDS.map((field) => [COLUMN_HEADINGS[field], (record: ContractRecord) => cellOf(record, field)]),
  ),
  'Agent email': (record) => record.agent_email,
  Plan: (record) => record.plan_name,
  Deleted: (record) => yesOrNo(record.contract_archive_notes !== undefined),
  'Contract ID': (record) => record.contract_id,
  [OTHER_DEADLINES]: otherDeadlinesOf,
};

/** The columns needed to import the contract again, and a few more. Blank in a row with no record. */
export const CONTRACT_COLUMNS: Columns<{ record: ContractRecord | null }> = Object.fromEntries(
  Object.entries(RECORD_COLUMNS).map(([heading, cell]) => [heading, ({ record }) => record && cell(record)]),
);
