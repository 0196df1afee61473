import { useMediaQuery, useWindowEvent } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Instant } from '#domain/calendar/dates.ts';
import type { ContractRecord } from '#domain/contract/record.ts';
import { useCopyQuery } from './api.ts';
import classes from './print.module.css';
import { Sheet } from './sheet.tsx';

interface ScreenOnlyProps {
  contract: ContractRecord;
  /** The moment on show. */
  at: Instant;
  isPast?: boolean;
  children: ReactNode;
}

/** The browser lays out the pages as soon as its event is handled, so the copy is loaded ahead and drawn at once. */
function PrintedCopy({ contract, at, isPast }: Omit<ScreenOnlyProps, 'children'>): ReactNode {
  const { currentData: copy } = useCopyQuery({
    contract_id: contract.contract_id,
    view_as: 'everyone',
    version: isPast ? contract.version : undefined,
  });
  const [isPrinting, setPrinting] = useState(false);
  useWindowEvent('beforeprint', () => flushSync(() => setPrinting(true)));
  useWindowEvent('afterprint', () => setPrinting(false));
  const isOnPaper = useMediaQuery('print');
  if (!isPrinting && !isOnPaper) return null;
  return (
    <div className={classes.printOnly}>
      {copy && copy.contract.version >= contract.version ? (
        <Sheet copy={copy} readers="everyone" at={at} />
      ) : (
        <p>The copy for printing has not loaded. Please try again in a moment.</p>
      )}
    </div>
  );
}

/** Keeps the team's view off paper. The browser's own Print does not ask for whom, so it gets the copy for everyone. */
export function ScreenOnly({ children, ...shown }: ScreenOnlyProps): ReactNode {
  if (!shown.contract.rights.includes('internal')) return children;
  return (
    <>
      <div className={`${classes.screenOnly} no-print`}>{children}</div>
      <PrintedCopy {...shown} />
    </>
  );
}
