import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { formatDate } from '#domain/calendar/format.ts';
import { isSettled } from '#domain/contracts/checklist/checklist.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { ChecklistRecord } from '#domain/reviews/record.ts';
import { useChecklistQuery } from '#web/shared/contract/checklist-api.ts';
import { tabPath } from '#web/shared/contract/paths.ts';
import { count } from '#web/shared/contract/wording.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import classes from './checklist.module.css';

export function progressOf({ Items, other_documents, complete }: ChecklistRecord): string {
  if (complete) return 'Complete';
  if (Items.length + other_documents.length === 0) return 'No documents';
  const settled = Items.filter(isSettled).length;
  if (settled < Items.length) return `${settled} of ${Items.length} approved or waived`;
  const open = other_documents.filter(({ state }) => state === 'submitted' || state === 'returned');
  return `${count(open.length, 'document')} not yet approved`;
}

export function retentionOf({ keep_until, keep_years }: ChecklistRecord): string | null {
  if (keep_until) return `Keep until ${formatDate(keep_until)}`;
  return keep_years === null
    ? null
    : `Keep until ${count(keep_years, 'year')} after it closes or is cancelled`;
}

/** One line on a file's checklist and retention. */
export function Standing({ contract }: { contract: ContractRecord }): ReactNode {
  const { contract_id } = contract;
  const { currentData: checklist } = useChecklistQuery({ contract_id }, { refetchOnMountOrArgChange: true });
  return (
    <p className={classes.standing}>
      <Link to={tabPath(contract, 'documents')}>Checklist</Link>
      {checklist && `: ${[progressOf(checklist), retentionOf(checklist)].filter(Boolean).join(' · ')} `}
      {checklist?.hold && <Badge tone="red">On hold</Badge>}
    </p>
  );
}
