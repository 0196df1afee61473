import { createContext, type ReactNode, use } from 'react';
import { formatDay } from '#domain/calendar/format.ts';
import type { StepRecord } from '#domain/contracts/record.ts';
import type { OfferedDate } from '#domain/contracts/schedule/offers.ts';
import type { Editor } from './use-editor.ts';
import { useValues } from './use-field.ts';
import { offersOf } from './values.ts';
import classes from './workflow.module.css';

const Offers = createContext<OfferedDate[]>([]);

/** Counts once for all rows, and draws none of their inputs again. */
export function OffersInRows({ editor, children }: { editor: Editor; children: ReactNode }): ReactNode {
  return <Offers value={offersOf(editor.base, useValues(), editor.choices)}>{children}</Offers>;
}

/** The list of offers is at the end of a long form, so a date that will move also says so where it stands. */
export function RowOffer({ step }: { step: StepRecord }): ReactNode {
  const offer = use(Offers).find((each) => each.step.step_id === step.step_id && !each.declined);
  return offer && <p className={classes.moving}>Saving moves it to {formatDay(offer.dueDate)}</p>;
}
