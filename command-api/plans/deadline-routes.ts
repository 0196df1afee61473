import { z } from 'zod';
import { instantAt } from '#domain/calendar/instant-at.ts';
import { calendarDate } from '#domain/input/date.ts';
import { anyTimeZone } from '#domain/input/time-zone.ts';
import { closedDayWarning, deadline, END_OF_DAY } from '#domain/plans/deadlines/deadline.ts';
import { countsThatWay, DAYS, days, ruleId } from '#domain/plans/deadlines/input.ts';
import { RULES } from '#domain/plans/deadlines/rules.ts';
import type { Api } from '../http/api.ts';
import { dateReply, instantReply } from '../http/schemas.ts';

const deadlineQuery = z
  .object({
    rule: ruleId,
    from: calendarDate('from').describe('Day 0'),
    days: z
      .string(DAYS)
      .trim()
      .regex(/^[+-]?\d+$/, DAYS)
      .transform(Number)
      .pipe(days)
      .describe('Negative counts back, and 0 checks a written-in date'),
    time_zone: anyTimeZone.optional().describe("The property's"),
  })
  .check(countsThatWay);

const deadlineReply = z.object({
  date: dateReply,
  time: z.string().describe('`HH:mm` at the property'),
  instant: instantReply.nullable().describe('Null without `time_zone`'),
  explanation: z.string(),
  warning: z.string().nullable().describe('Set when the date is a weekend or a holiday'),
  doubt: z.string().nullable().describe('What is unconfirmed about the rule'),
});

export function deadlineRoutes(api: Api): void {
  api.get(
    '/deadline',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags: ['Deadlines'],
        summary: 'Count days as a contract form counts them',
        querystring: deadlineQuery,
        response: { 200: deadlineReply },
      },
    },
    async ({ query }) => {
      const { date, time: cutOff, explanation } = deadline(query.rule, query.from, query.days);
      const time = cutOff ?? END_OF_DAY;
      return {
        date,
        time,
        instant: query.time_zone ? instantAt({ date, time }, query.time_zone) : null,
        explanation,
        warning: closedDayWarning(query.rule, date),
        doubt: RULES[query.rule].doubt ?? null,
      };
    },
  );
}
