import { refuseField } from '#domain/decision.ts';
import { calendarDate } from '#domain/input/date.ts';
import type { Period } from '#domain/reports/figures.ts';
import { RequestRefused } from '#workers/errors.ts';

export const periodFields = { from: calendarDate('from').optional(), to: calendarDate('to').optional() };

export function requireInOrder({ from, to }: Period): void {
  if (from && to && to < from)
    throw new RequestRefused(refuseField('to', 'The period cannot end before it begins'));
}
