import { IconUpload } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { ItemRecord, ReviewedDocument } from '#domain/reviews/record.ts';
import { QUEUE_PATH } from '#web/shared/contract/paths.ts';
import { ReviewStateBadge } from '#web/shared/contract/review-state-badge.tsx';
import { Day } from '#web/shared/ui/day.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import classes from './checklist.module.css';
import type { Act } from './ruling-dialog.tsx';

/** Where the checklist hands over to the contract's documents. */
export interface DocumentActions {
  open(documentId: string): void;
  /** Both are absent unless the viewer can add documents. */
  upload?: ((to: { step_id: string | null; item_id: string | null }) => void) | undefined;
  addVersion?: ((documentId: string) => void) | undefined;
}

export interface RowContext extends DocumentActions {
  contract: ContractRecord;
  today: CalendarDate;
  nameOf(email: string): string;
  /** Absent unless the viewer is a broker. */
  rule: ((act: Act) => void) | undefined;
}

interface DocumentLineProps {
  document: ReviewedDocument;
  item_ids: string[];
  context: RowContext;
}

function DocumentLine({ document, item_ids, context }: DocumentLineProps): ReactNode {
  const { contract, nameOf, open, addVersion, rule } = context;
  const { document_id, name, state, by, note, conflicts } = document;
  const other = state === 'approved' ? 'returned' : 'approved';
  const verb = state === 'approved' ? 'Return' : 'Approve';
  return (
    <div className={classes.document}>
      <p>
        <button type="button" className={classes.link} onClick={() => open(document_id)}>
          {name}
        </button>
        {by && ` · ${state === 'approved' ? 'Approved' : 'Returned'} by ${nameOf(by)}`}
        {state === 'replaced' && ', and since replaced'}
        {note && <q data-state={state}>{note}</q>}
        {conflicts.map((line) => (
          <span key={line} className={classes.conflict}>
            {line}.
          </span>
        ))}
      </p>
      {addVersion && state === 'returned' && (
        <QuietButton
          icon={IconUpload}
          aria-label={`Upload a new version of ${name}`}
          onClick={() => addVersion(document_id)}
        >
          Upload a new version
        </QuietButton>
      )}
      {rule && state === 'submitted' && (
        <QuietButton
          component={Link}
          to={`${QUEUE_PATH}?contract_id=${contract.contract_id}&document=${document_id}`}
          aria-label={`Review ${name}`}
        >
          Review
        </QuietButton>
      )}
      {rule && (state === 'approved' || state === 'returned') && (
        <QuietButton aria-label={`${verb} ${name}`} onClick={() => rule({ kind: other, document, item_ids })}>
          {verb}
        </QuietButton>
      )}
    </div>
  );
}

interface ItemRowProps {
  item: ItemRecord;
  /** The items that a document stands for. */
  itemsOf(documentId: string): string[];
  context: RowContext;
}

export function ItemRow({ item, itemsOf, context }: ItemRowProps): ReactNode {
  const { item_id, name, state, source, step_id, due_date, documents, ruling } = item;
  const { today, nameOf, upload, rule } = context;
  const place = source === 'step' && step_id ? { step_id, item_id: null } : { step_id: null, item_id };
  const isWanted = state === 'missing' || state === 'waived';
  return (
    <li
      className={classes.row}
      data-step-id={place.step_id ?? undefined}
      data-item-id={place.item_id ?? undefined}
    >
      <ReviewStateBadge state={state} />
      <div>
        <div className={classes.document}>
          <p>
            <strong>{name}</strong>
            {state === 'missing' && due_date && (
              <span data-late={due_date < today}>
                {due_date < today ? 'Was due' : 'Due'} <Day date={due_date} />
              </span>
            )}
            {ruling && isWanted && (
              <>
                {' '}
                {ruling.kind === 'waived' ? 'Waived' : 'Asked for'} by {nameOf(ruling.by)}
                <q>{ruling.reason}</q>
              </>
            )}
          </p>
          {upload && state === 'missing' && (
            <QuietButton icon={IconUpload} aria-label={`Upload ${name}`} onClick={() => upload(place)}>
              Upload
            </QuietButton>
          )}
          {rule && isWanted && (
            <QuietButton aria-label={`Ask for it: ${name}`} onClick={() => rule({ kind: 'request', item })}>
              Ask for it
            </QuietButton>
          )}
          {rule && (state === 'missing' || state === 'returned') && (
            <QuietButton aria-label={`Waive ${name}`} onClick={() => rule({ kind: 'waive', item })}>
              Waive
            </QuietButton>
          )}
        </div>
        {documents.map((document) => (
          <DocumentLine
            key={document.document_id}
            document={document}
            item_ids={itemsOf(document.document_id)}
            context={context}
          />
        ))}
      </div>
    </li>
  );
}

/** A document that no item asks for. The brokers review it all the same. */
export function OtherRow({ document, context }: Omit<DocumentLineProps, 'item_ids'>): ReactNode {
  return (
    <li className={classes.row}>
      <ReviewStateBadge state={document.state} />
      <DocumentLine document={document} item_ids={[]} context={context} />
    </li>
  );
}
