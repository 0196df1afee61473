import type { ReactNode } from 'react';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import { formatDay, formatTime } from '#domain/calendar/format.ts';
import { instantAt } from '#domain/calendar/instant-at.ts';
import { wallClockAt } from '#domain/calendar/wall-clock.ts';
import { TIME_ZONE_NAMES, type TimeZone } from '#domain/places/time-zones.ts';
import { closedDayWarning, deadline, END_OF_DAY } from '#domain/plans/deadlines/deadline.ts';
import { RULES, type RuleId } from '#domain/plans/deadlines/rules.ts';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import classes from './calculator.module.css';

export interface Question {
  rule: RuleId;
  from: CalendarDate;
  days: number;
  zone: TimeZone | '';
}

function cutOff(date: CalendarDate, time: string, zone: Question['zone']): string {
  if (!zone) return `Until ${formatTime(time)} at the property`;
  const there = `Until ${formatTime(time)} ${TIME_ZONE_NAMES[zone]} time`;
  const here = wallClockAt(instantAt({ date, time }, zone), browserZone());
  if (here.date === date && here.time === time) return there;
  return `${there}, which is ${formatTime(here.time)}${here.date === date ? '' : ` on ${formatDay(here.date)}`} on your clock`;
}

export function Answer({ rule, from, days, zone }: Question): ReactNode {
  const { date, time, explanation } = deadline(rule, from, days);
  const { notBefore, doubt } = RULES[rule];
  const warning = closedDayWarning(rule, date);
  return (
    <>
      <div className={classes.answer}>
        <h2>{notBefore ? 'Not before' : 'Deadline'}</h2>
        <time dateTime={date}>
          {formatDay(date)}, {date.slice(0, 4)}
        </time>
        {!notBefore && <p>{cutOff(date, time ?? END_OF_DAY, zone)}</p>}
        <p className={classes.why}>{explanation}.</p>
      </div>
      {warning && <Notice kind="warning">{warning}. Banks, offices and the recorder may be shut.</Notice>}
      {doubt && (
        <Notice kind="info">
          <strong>Unconfirmed.</strong> {doubt}
        </Notice>
      )}
    </>
  );
}

export function AnswerBox({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.answer}>{children}</div>;
}
