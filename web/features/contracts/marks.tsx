import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { ContractStatus } from '#domain/contract/contract.ts';
import { dateWarning, type KeyDates } from '#domain/contract/schedule/key-dates.ts';
import type { StepStatus } from '#domain/contract/step.ts';
import { Badge, type Tone } from '#web/ui/badge.tsx';
import classes from './marks.module.css';

type Status = ContractStatus | StepStatus | 'Overdue';

const TONES: Partial<Record<Status, Tone>> = {
  Completed: 'green',
  'In-progress': 'blue',
  Pending: 'yellow',
  Overdue: 'red',
};

export function StatusBadge({ status }: { status: Status }): ReactNode {
  return <Badge tone={TONES[status] ?? 'grey'}>{status}</Badge>;
}

export type StepState = 'done' | 'overdue' | 'next' | 'later';

export function StepNumber({ number, state }: { number: number; state?: StepState }): ReactNode {
  return (
    <span className={classes.number} data-state={state}>
      {number}
    </span>
  );
}

export function DateWarning({ date, dates }: { date: CalendarDate; dates: KeyDates }): ReactNode {
  const warning = dateWarning(date, dates);
  if (!warning) return null;
  return (
    <span className={classes.warning}>
      <IconAlertTriangle size={14} aria-hidden />
      {warning}
    </span>
  );
}
