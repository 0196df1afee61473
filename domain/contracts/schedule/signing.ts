import { formatDay } from '../../calendar/format.ts';
import { countFrom, type Timeline } from './timeline.ts';

/**
 * The steps that had to be done some days before the signing, and were done later than the real signing allows.
 * A completed step is offered no new date, so nothing else would say that the waiting period was cut short.
 */
export function signedTooSoon(timeline: Timeline): { stepId: string; message: string }[] {
  const signedOn = timeline.steps.find(({ role }) => role === 'signing')?.completedOn;
  if (!signedOn) return [];
  return timeline.steps.flatMap(({ id, timing, completedOn }) => {
    if (timing?.anchor !== 'signing' || timing.days >= 0 || !completedOn) return [];
    const { date } = countFrom(timing, timeline);
    const message = `For a signing on ${formatDay(signedOn)}, this had to be done by ${formatDay(date)}. Check with the lender`;
    return completedOn > date ? [{ stepId: id, message }] : [];
  });
}
