import type { Readable } from 'node:stream';
import { fold } from '#domain/aggregate.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import { COLUMN_HEADINGS } from '#domain/contracts/columns.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { REVIEW_LABELS } from '#domain/contracts/filing.ts';
import { type ContractRecord, toRecord } from '#domain/contracts/record.ts';
import type { LoggedContract } from '#projections/reports/logged-contracts.ts';
import type { Scope } from '#projections/teams/scope.ts';
import { CONTRACT_COLUMNS, yesOrNo } from '../contracts/csv/contract-columns.ts';
import { contractLoader } from '../contracts/csv/contract-loader.ts';
import { readEach } from '../contracts/csv/whole-list.ts';
import type { Dependencies } from '../dependencies.ts';
import { type Columns, csvStream } from '../http/csv.ts';

type Row = LoggedContract & { record: ContractRecord | null; asOf: Instant };

const { [COLUMN_HEADINGS.contract_status]: _movedForward, ...OTHER_COLUMNS } = CONTRACT_COLUMNS;

const COLUMNS: Columns<Row> = {
  'File number': (row) => row.file_number,
  [COLUMN_HEADINGS.contract_status]: ({ record, release }) =>
    record?.contract_status ?? (release ? 'Released' : 'Reassigned or released'),
  ...OTHER_COLUMNS,
  'Closing first agreed': ({ contract }) => contract?.first_closing_date ?? null,
  Review: ({ contract }) => (contract?.review_state ? REVIEW_LABELS[contract.review_state] : null),
  'Reviewed by': ({ contract }) => contract?.reviewed_by ?? null,
  'Reviewed on': ({ contract }) => contract?.reviewed_on ?? null,
  'Released by': ({ release }) => release?.released_by ?? null,
  'Released on': ({ release }) => release?.released_on ?? null,
  'As of': (row) => row.asOf,
  'Keep until': ({ contract }) => contract?.keep_until ?? null,
  'On hold': ({ contract }) => contract && yesOrNo(contract.on_hold),
  'Open checklist items': ({ contract }) => contract?.open_items ?? null,
};

/** The transaction log, or the contracts behind a figure, each as it stood at `asOf`. */
export function loggedCsv(
  deps: Dependencies,
  scope: Scope,
  logged: readonly LoggedContract[],
  asOf: Instant,
): Readable {
  const loader = contractLoader(deps, scope);
  const rows = readEach(logged, async (row): Promise<Row | null> => {
    if (row.contract && !(await loader.load(row.contract.contract_id))) return null;
    const events = row.contract ? await deps.contracts.events(row.contract.contract_id) : [];
    const then = fold(
      contractAggregate,
      events.filter(({ recordedAt }) => recordedAt <= asOf),
    );
    return { ...row, asOf, record: then && toRecord(then, 'broker') };
  });
  return csvStream(COLUMNS, rows, loader.notes);
}
