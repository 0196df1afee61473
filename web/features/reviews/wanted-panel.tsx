import { IconArrowBackUp, IconFileAlert } from '@tabler/icons-react';
import { type ReactNode, useEffect, useId, useState } from 'react';
import { Link } from 'react-router-dom';
import type { WantingFile } from '#command-api/reviews/schemas.ts';
import { formatStreet } from '#domain/places/address.ts';
import { failureOf, isRebuilding } from '#web/shared/api/failure.ts';
import { tabPath } from '#web/shared/contract/paths.ts';
import { useWayBack } from '#web/shared/contract/use-way-back.ts';
import { count } from '#web/shared/contract/wording.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import classes from '#web/shared/ui/short-list.module.css';
import { useWantedDocumentsInfiniteQuery } from './api.ts';

const isFromBroker = ({ wanted }: WantingFile): boolean => wanted.some(({ state }) => state !== 'missing');

function FileRow({ file, showsAll }: { file: WantingFile; showsAll: boolean }): ReactNode {
  const wayBack = useWayBack('Back to Today');
  const missing = file.wanted.filter(({ state }) => state === 'missing');
  const Icon = isFromBroker(file) ? IconArrowBackUp : IconFileAlert;
  const lines = [
    ...file.wanted.flatMap(({ state, name, note }) =>
      state === 'missing' ? [] : `${state === 'returned' ? 'Returned' : 'Asked for'}: ${name}. “${note}”`,
    ),
    ...(showsAll && missing.length > 0 ? [`Due: ${missing.map(({ name }) => name).join('; ')}`] : []),
  ];
  return (
    <li className={classes.row} data-urgent={isFromBroker(file)}>
      <Icon size={15} aria-hidden />
      <p>
        {lines.map((line, index) => (
          <span key={`${index}`} className={classes.line}>
            {index === 0 && <strong>{formatStreet(file)}</strong>} {line}
          </span>
        ))}
      </p>
      <QuietButton
        component={Link}
        className={classes.opener}
        to={tabPath(file, 'documents')}
        state={wayBack}
        aria-label={`Checklist: ${formatStreet(file)}`}
      >
        Checklist
      </QuietButton>
    </li>
  );
}

/** What the user's files owe their brokerage. What is merely due is folded, to keep the day's deadlines on the screen. */
export function WantedPanel({ isWanted }: { isWanted(file: WantingFile): boolean }): ReactNode {
  const id = useId();
  const [showsAll, setShowsAll] = useState(false);
  const { currentData, error, isFetching, hasNextPage, fetchNextPage, refetch } =
    useWantedDocumentsInfiniteQuery({
      limit: '1000',
    });
  useEffect(() => {
    if (hasNextPage && !isFetching && !error) fetchNextPage();
  }, [hasNextPage, isFetching, error, fetchNextPage]);

  const files = (currentData?.pages ?? []).flatMap(({ Items }) => Items).filter(isWanted);
  const shown = files.filter((file) => showsAll || isFromBroker(file));
  const due = files.flatMap(({ wanted }) => wanted).filter(({ state }) => state === 'missing').length;
  if (error && isRebuilding(failureOf(error)))
    return <Notice kind="info">The list of documents that are due is being rebuilt.</Notice>;
  if (error) {
    return (
      <Notice kind="warning">
        The documents that are due could not be loaded.{' '}
        <QuietButton onClick={() => refetch()}>Load the documents</QuietButton>
      </Notice>
    );
  }
  if (files.length === 0) return null;
  return (
    <section className={`${classes.panel} no-print`} aria-labelledby={id}>
      <div className={classes.heading}>
        <h2 id={id}>Documents for Your Broker</h2>
        {!showsAll && due > 0 ? (
          <QuietButton onClick={() => setShowsAll(true)}>Show {due} due</QuietButton>
        ) : (
          <span>{count(files.length, 'file')}</span>
        )}
      </div>
      {shown.length > 0 && (
        <ul>
          {shown.map((file) => (
            <FileRow key={file.contract_id} file={file} showsAll={showsAll} />
          ))}
        </ul>
      )}
    </section>
  );
}
