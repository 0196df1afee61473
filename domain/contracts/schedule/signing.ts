import { formatDay } from '../../calendar/format.ts';
import { countFrom, type Timeline } from './timeline.ts';

/**
 * Warns of steps that were due some days before the signing, and were completed too late for the actual
 * signing. Completed steps are not recounted, so nothing else would show the shortened waiting period.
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
