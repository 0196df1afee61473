import type { Flood } from '../faults/flood.ts';
import type { Service } from '../site/supervise.ts';
import { type Breach, breach } from './guarantees.ts';

export const MAX_MEGABYTES = 600;

/** A 409 is acceptable, because the flood's edits conflict with each other. */
const ANSWERS = [200, 409, 429, 503];

export function checkFloods(floods: readonly Flood[]): Breach[] {
  return floods.flatMap(({ statuses }, index) => {
    const others = statuses.filter((status) => !ANSWERS.includes(status));
    if (others.length === 0) return [];
    const kinds = [...new Set(others)].map((status) => status || 'no reply').join(', ');
    return breach('overload', `In flood ${index + 1}, ${others.length} requests got ${kinds}`);
  });
}

export function checkMemory(servers: readonly Service[]): Breach[] {
  return servers
    .filter((server) => server.peakMegabytes() > MAX_MEGABYTES)
    .map((server) => breach('memory', `The server "${server.name}" grew to ${server.peakMegabytes()} MB`));
}
