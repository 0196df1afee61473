import type { Flood } from '../faults/flood.ts';
import { type Breach, breach } from './guarantees.ts';

export const MAX_MEGABYTES = 600;

/** A 409 is acceptable, because the flood's edits conflict with each other. */
const ANSWERS = [200, 409, 429, 503];

export function checkFloods(floods: readonly Flood[]): Breach[] {
  return floods.flatMap(({ statuses, peakMegabytes }, index) => {
    const others = statuses.filter((status) => !ANSWERS.includes(status));
    const kinds = [...new Set(others)].map((status) => status || 'no reply').join(', ');
    return [
      ...(others.length > 0 ? [`${others.length} requests got ${kinds}`] : []),
      ...(peakMegabytes > MAX_MEGABYTES ? [`the API grew to ${peakMegabytes} MB`] : []),
    ].map((detail) => breach('overload', `In flood ${index + 1}, ${detail}`));
  });
}
