import { type ReactNode, useState } from 'react';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import { formatDay } from '#domain/calendar/format.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { calendarDate } from '#domain/input/date.ts';
import { TIME_ZONE_NAMES } from '#domain/places/time-zones.ts';
import { STATE_COUNT } from '#domain/plans/built-in-plans.ts';
import { deadline } from '#domain/plans/deadlines/deadline.ts';
import { holidaysOf } from '#domain/plans/deadlines/holidays.ts';
import { RULES, type RuleId } from '#domain/plans/deadlines/rules.ts';
import { Answer, AnswerBox, type Question } from '#web/features/plans/calculator/answer.tsx';
import { DaysField, DirectionField, RuleField } from '#web/features/plans/calculator/count-fields.tsx';
import { daysOf, type TypedCount, WHOLE_DAYS, withRule } from '#web/features/plans/calculator/typed-count.ts';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { Choice, optionsOf } from '#web/shared/ui/choice.tsx';
import { DateInput } from '#web/shared/ui/date-input.tsx';
import { FieldRow } from '#web/shared/ui/form.tsx';
import { Page } from '#web/shared/ui/page.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { useNow } from '#web/shared/ui/use-now.ts';
import classes from './calculator-page.module.css';

const startDate = calendarDate('Start date');
const ZONE_OPTIONS = optionsOf({ '': 'Not given', ...TIME_ZONE_NAMES });

/** The years that a count passes through, earliest first. */
function yearsOf(rule: RuleId, from: CalendarDate, days: number | undefined): number[] {
  const to = days === undefined ? from : deadline(rule, from, days).date;
  const ends = [from, to].map((date) => Number(date.slice(0, 4)));
  const first = Math.min(...ends);
  return Array.from({ length: Math.max(...ends) - first + 1 }, (_, index) => first + index);
}

function Holidays({ rule, year }: { rule: RuleId; year: number }): ReactNode {
  return (
    <Panel title={`This Rule's Holidays in ${year}`}>
      <dl className={classes.holidays}>
        {holidaysOf(RULES[rule].holidays, year).map(([date, name]) => (
          <div key={date}>
            <dt>{name.charAt(0).toUpperCase() + name.slice(1)}</dt>
            <dd>{formatDay(date)}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}

export function CalculatorPage(): ReactNode {
  const today = todayAt(useNow(), browserZone());
  const [count, setCount] = useState<TypedCount>({ rule: 'calendar', days: '10', back: false });
  const [typedDate, setTypedDate] = useState(today);
  const [zone, setZone] = useState<Question['zone']>('');
  const { data: from, error } = startDate.safeParse(typedDate);
  const days = daysOf(count);

  return (
    <Page
      title="Deadline Calculator"
      lead={`Counts days as the standard purchase contracts of ${STATE_COUNT} states do. The signed contract governs: this is not legal advice.`}
    >
      <div className={classes.columns}>
        <Panel title="What to Count">
          <RuleField rule={count.rule} onChange={(rule) => setCount(withRule(count, rule))} />
          <DateInput
            label="Start Date"
            description="Acceptance, closing, or the day of a notice. It is day 0."
            error={error?.issues[0]?.message}
            value={typedDate}
            onChange={(event) => setTypedDate(event.currentTarget.value)}
          />
          <FieldRow>
            <DaysField
              description="Enter 0 to check the start date itself"
              error={days === undefined && WHOLE_DAYS}
              value={count.days}
              onChange={(typed) => setCount({ ...count, days: typed })}
            />
            <DirectionField count={count} onChange={(back) => setCount({ ...count, back })} />
          </FieldRow>
          <Choice
            label="Property's Time Zone (optional)"
            data={ZONE_OPTIONS}
            value={zone}
            onChange={(chosen) => setZone(chosen)}
          />
        </Panel>
        <section className={classes.result} aria-label="Answer" aria-live="polite">
          {from && days !== undefined ? (
            <Answer rule={count.rule} from={from} days={days} zone={zone} />
          ) : (
            <AnswerBox>
              <h2>Deadline</h2>
              <p>Enter a start date and a number of days.</p>
            </AnswerBox>
          )}
        </section>
      </div>
      {yearsOf(count.rule, from ?? today, from ? days : undefined).map((year) => (
        <Holidays key={year} rule={count.rule} year={year} />
      ))}
    </Page>
  );
}
