import type { ReactNode } from 'react';
import { formatDate } from '#domain/calendar/format.ts';
import type { Difference, DocumentCheck } from '#domain/reviews/check/document-check.ts';
import { count } from '#web/shared/contract/wording.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import classes from './desk.module.css';

const unexplained = ({ differences }: DocumentCheck): Difference[] =>
  differences.filter(({ amended_on }) => !amended_on);

/** Flags a document that is at odds with its file. */
export function CheckBadge({ check }: { check: DocumentCheck }): ReactNode {
  const { length } = unexplained(check);
  if (check.other_property) return <Badge tone="red">Another property</Badge>;
  return length > 0 && <Badge tone="red">{count(length, 'difference')}</Badge>;
}

function Differences({ differences }: { differences: Difference[] }): ReactNode {
  return (
    <ul className={classes.differences}>
      {differences.map(({ field, label, document, file, page, doubtful, amended_on }) => (
        <li key={field}>
          <strong>{label}</strong>
          <span>
            Page {page}: {document}
            {doubtful && ' (may be misread)'}
          </span>
          <span>
            The file: {file}
            {amended_on && `, by the amendment of ${formatDate(amended_on)}`}
          </span>
        </li>
      ))}
    </ul>
  );
}

/** The document, held against the record. It always says whether it was compared, so that silence proves nothing. */
export function CheckFindings({ check }: { check: DocumentCheck }): ReactNode {
  const { state, problem, other_property, differences, agrees, not_compared } = check;
  if (state === 'waiting')
    return <Notice kind="info">Not compared with the file yet. It is being read.</Notice>;
  if (state === 'unreadable') return <p className={classes.remark}>Not compared with the file. {problem}</p>;
  if (state === 'other')
    return (
      <p className={classes.remark}>
        Not compared with the file, since it reads as no contract or amendment.
      </p>
    );
  const [open, amended] = [unexplained(check), differences.filter(({ amended_on }) => amended_on)];
  return (
    <>
      {other_property && (
        <Notice kind="error">
          This {state} is for another property: {other_property}.
        </Notice>
      )}
      {open.length > 0 && (
        <Notice kind="error">
          This {state} differs from the file.
          <Differences differences={open} />
        </Notice>
      )}
      {amended.length > 0 && (
        <Notice kind="info">
          Amended since.
          <Differences differences={amended} />
        </Notice>
      )}
      {agrees.length > 0 && (
        <Notice kind={open.length > 0 || other_property ? 'info' : 'success'}>
          <details className={classes.agrees}>
            <summary>Same as the file: {count(agrees.length, 'term')}</summary>
            {agrees.join('; ')}
          </details>
        </Notice>
      )}
      {not_compared.length > 0 && (
        <p className={classes.remark}>Read, but not on the file: {not_compared.join('; ')}.</p>
      )}
      {agrees.length + differences.length === 0 && (
        <p className={classes.remark}>No price or date in this {state} could be compared with the file.</p>
      )}
    </>
  );
}
