import { IconFileCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { LackingFile } from '#command-api/documents/schemas.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { itemIdOfStep } from '#domain/contracts/checklist/requirements.ts';
import { DownloadButton } from '#web/shared/api/download-button.tsx';
import { PagedList } from '#web/shared/api/paged-list.tsx';
import { StatusBadge } from '#web/shared/contract/marks.tsx';
import { tabPath } from '#web/shared/contract/paths.ts';
import { ReviewStateBadge } from '#web/shared/contract/review-state-badge.tsx';
import { useWayBack } from '#web/shared/contract/use-way-back.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import { Day } from '#web/shared/ui/day.tsx';
import { FilterBar, FilterSelect } from '#web/shared/ui/filter-bar.tsx';
import { Empty } from '#web/shared/ui/states.tsx';
import table from '#web/shared/ui/table.module.css';
import { useNow } from '#web/shared/ui/use-now.ts';
import { useUrlFilters } from '#web/shared/ui/use-url-filters.ts';
import { AgentFilter } from './agent-filter.tsx';
import { type Brokerage, nameOf } from './api.ts';
import { BrokerPage } from './brokerage-gate.tsx';
import classes from './file-table.module.css';
import { useLackingFilesInfiniteQuery } from './lacking-files-api.ts';
import { captionOf } from './summary-rows.ts';

const STEPS = [
  { value: '', label: 'All' },
  { value: 'completed', label: 'Completed only' },
];

/** Of one file's items. Its page has them all. */
const SHOWN = 4;

function ItemBadge({ item, file }: { item: LackingFile['items'][number]; file: LackingFile }): ReactNode {
  const today = todayAt(useNow(), file.time_zone);
  const { item_id, state, is_due, due_date } = item;
  if (state === 'returned') return <ReviewStateBadge state={state} />;
  if (file.missing.some(({ step_id, status }) => status === 'Completed' && itemIdOfStep(step_id) === item_id))
    return <Badge tone="red">Completed without it</Badge>;
  if (!due_date || (is_due && due_date >= today)) return is_due && <Badge tone="yellow">Due now</Badge>;
  return (
    <Badge tone={due_date < today ? 'yellow' : 'grey'}>
      {due_date < today ? 'Was due' : 'Due'} <Day date={due_date} />
    </Badge>
  );
}

function FileRow({ file, brokerage }: { file: LackingFile; brokerage: Brokerage }): ReactNode {
  const wayBack = useWayBack();
  const items = file.items.toSorted((one, other) => Number(other.is_due) - Number(one.is_due));
  const shown = items.length > SHOWN + 1 ? items.slice(0, SHOWN) : items;
  return (
    <tr>
      <td className={classes.number}>{file.file_number}</td>
      <td className={classes.property}>
        <Link to={tabPath(file, 'documents')} state={wayBack}>
          {file.address}
        </Link>
        <small>{nameOf(brokerage, file.agent_email)}</small>
      </td>
      <td>
        <StatusBadge status={file.contract_status} />
        <small>
          Closing <Day date={file.closing_date} />
        </small>
      </td>
      <td className={classes.lacking}>
        <ul>
          {file.no_documents && (
            <li>
              <Badge tone="red">No documents at all</Badge>
            </li>
          )}
          {shown.map((item, index) => (
            <li key={item.item_id ?? index}>
              {item.name} <ItemBadge item={item} file={file} />
            </li>
          ))}
          {shown.length < items.length && <li>and {items.length - shown.length} more</li>}
        </ul>
      </td>
    </tr>
  );
}

export function LackingFiles({
  brokerage,
  children,
}: {
  brokerage: Brokerage;
  children: ReactNode;
}): ReactNode {
  const [filters, change] = useUrlFilters(['agent', 'steps']);
  const query = useLackingFilesInfiniteQuery(filters, { refetchOnMountOrArgChange: true });
  const empty = (
    <Empty
      icon={IconFileCheck}
      title={filters.agent || filters.steps ? 'No contracts match' : 'No file lacks a document'}
    >
      A contract is listed here while it has no documents at all, or an item of its checklist is missing or
      returned.
    </Empty>
  );
  return (
    <BrokerPage
      brokerage={brokerage}
      tab="Missing Documents"
      actions={
        <DownloadButton
          url="/brokerage/missing-documents/export"
          params={filters}
          fileName="missing-documents.csv"
        >
          Download CSV
        </DownloadButton>
      }
    >
      {children}
      <FilterBar>
        <AgentFilter brokerage={brokerage} value={filters.agent} onChange={change} />
        <FilterSelect
          label="Steps"
          data={STEPS}
          value={filters.steps}
          onChange={(steps) => change({ steps })}
        />
      </FilterBar>
      <PagedList query={query} empty={empty}>
        {(files, isWhole) => (
          <div className={classes.frame}>
            <table className={`${table.table} ${classes.files}`}>
              <caption>{captionOf(files.length, isWhole)}, by closing date</caption>
              <thead>
                <tr>
                  {['File', 'Property and Agent', 'Status', 'Lacks'].map((heading) => (
                    <th key={heading} scope="col">
                      {heading}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {files.map((file) => (
                  <FileRow key={file.contract_id} file={file} brokerage={brokerage} />
                ))}
              </tbody>
            </table>
          </div>
        )}
      </PagedList>
    </BrokerPage>
  );
}
