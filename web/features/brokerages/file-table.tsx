import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { Logged } from '#command-api/reports/schemas.ts';
import { CANCELLATION_REASONS } from '#domain/contracts/cancellation.ts';
import { formatDollars } from '#domain/money.ts';
import { EndedOn } from '#web/shared/contract/ended-on.tsx';
import { StatusBadge } from '#web/shared/contract/marks.tsx';
import { useWayBack } from '#web/shared/contract/use-way-back.ts';
import { count } from '#web/shared/contract/wording.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import { Day } from '#web/shared/ui/day.tsx';
import table from '#web/shared/ui/table.module.css';
import { type Brokerage, isMember, nameOf } from './api.ts';
import classes from './file-table.module.css';
import { ReviewBadge } from './review-badge.tsx';

type Facts = NonNullable<Logged['contract']>;

type Shown = Partial<
  Pick<Facts, 'cancellation_reason' | 'reviewed_on' | 'open_items' | 'keep_until' | 'on_hold'>
> &
  Pick<
    Facts,
    | 'contract_id'
    | 'address'
    | 'agent_email'
    | 'contract_status'
    | 'archived'
    | 'sale_price'
    | 'contract_acceptance_date'
    | 'closing_date'
    | 'closed_on'
    | 'cancelled_on'
    | 'review_state'
  >;

interface FileTableProps {
  caption: string;
  /** `contract` is null if it has since been reassigned or released. */
  rows: { file_number: string | null; contract: Shown | null; release?: Logged['release'] }[];
  pathOf(contract: { contract_id: string }): string;
  /** If given, the table shows each contract's agent. */
  brokerage?: Brokerage | undefined;
  /** Flags open contracts whose agent has left. Leave it off when showing a past date. */
  flagsFormer?: boolean;
  /** Adds how long each file must be kept, and whether it is on hold. */
  showsRetention?: boolean;
}

function Outcome({ contract }: { contract: Shown }): ReactNode {
  const { contract_status, closing_date, closed_on, cancellation_reason, archived } = contract;
  return (
    <>
      <StatusBadge status={contract_status} /> {archived && <Badge tone="red">Deleted</Badge>}
      <small>
        {contract_status === 'Pending' ? (
          <>
            {closed_on ? 'Closed' : 'Closing'} <Day date={closed_on ?? closing_date} />
          </>
        ) : (
          <EndedOn contract={contract} />
        )}
        {cancellation_reason && (
          <span className={classes.reason}>
            <span> · </span>
            {CANCELLATION_REASONS[cancellation_reason]}
          </span>
        )}
      </small>
    </>
  );
}

/** The table of contracts in a brokerage's list, its transaction log, the deleted list and a report's drill-down. */
export function FileTable({
  caption,
  rows,
  pathOf,
  brokerage,
  flagsFormer,
  showsRetention,
}: FileTableProps): ReactNode {
  const wayBack = useWayBack();
  const filed = rows.some((row) => row.file_number);
  const isLeftBehind = ({ contract_status, archived, agent_email }: Shown): boolean =>
    contract_status === 'Pending' &&
    !archived &&
    brokerage !== undefined &&
    !isMember(brokerage, agent_email);
  return (
    <div className={classes.frame}>
      <table className={`${table.table} ${classes.files}`} data-retention={showsRetention}>
        <caption>{caption}</caption>
        <thead>
          <tr>
            {filed && <th scope="col">File</th>}
            <th scope="col">Property and Agent</th>
            <th scope="col" data-numeric>
              Price
            </th>
            <th scope="col">Accepted</th>
            <th scope="col">Status</th>
            {filed && <th scope="col">Review</th>}
            {showsRetention && <th scope="col">Keep Until</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ file_number, contract, release }, place) => (
            <tr key={contract?.contract_id ?? place}>
              {filed && <td className={classes.number}>{file_number}</td>}
              {contract ? (
                <>
                  <td className={classes.property}>
                    <Link to={pathOf(contract)} state={wayBack}>
                      {contract.address}
                    </Link>
                    <small>
                      {brokerage ? nameOf(brokerage, contract.agent_email) : contract.agent_email}{' '}
                      {flagsFormer && isLeftBehind(contract) && <Badge tone="red">Agent has left</Badge>}
                    </small>
                  </td>
                  <td data-label="Price" data-numeric>
                    {contract.sale_price === null ? 'N/A' : formatDollars(contract.sale_price)}
                  </td>
                  <td data-label="Accepted">
                    <Day date={contract.contract_acceptance_date} />
                  </td>
                  <td>
                    <Outcome contract={contract} />
                  </td>
                  {filed && (
                    <td>
                      {contract.review_state && <ReviewBadge state={contract.review_state} />}
                      <small>{contract.reviewed_on && <Day date={contract.reviewed_on} />}</small>
                      {contract.open_items ? (
                        <Badge tone="yellow">{count(contract.open_items, 'open item')}</Badge>
                      ) : null}
                    </td>
                  )}
                  {showsRetention && (
                    <td data-label="Keep Until">
                      {contract.keep_until ? <Day date={contract.keep_until} /> : 'Still open'}{' '}
                      {contract.on_hold && <Badge tone="yellow">On hold</Badge>}
                    </td>
                  )}
                </>
              ) : (
                <td className={classes.gone} colSpan={4 + Number(filed) + Number(showsRetention ?? false)}>
                  {release ? (
                    <>
                      Released on <Day date={release.released_on} /> by{' '}
                      {brokerage ? nameOf(brokerage, release.released_by) : release.released_by}
                    </>
                  ) : (
                    'Since reassigned or released'
                  )}
                  , so you can no longer see it
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
