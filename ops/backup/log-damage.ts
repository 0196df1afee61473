import { type ChainTip, faultOf } from '#event-store/chain.ts';
import type { StreamEnd } from '#projections/runner/stream-ends/stream-ends-view.ts';
import type { Part } from './format.ts';

interface LogDamage {
  see(part: Part): void;
  /** A line for each fault. The same damage gives the same lines in every backup. */
  lines(): string[];
  /** The streams that an ordinary append might refuse. */
  brokenStreams: Set<string>;
}

/** Finds what is wrong with the log that a backup holds, while it is written or read. */
export function trackDamage(): LogDamage {
  const lastOf = new Map<string, ChainTip>();
  const lines: string[] = [];
  const brokenStreams = new Set<string>();
  return {
    see(part): void {
      if (part.kind === 'rows' && part.table === 'set_aside_streams')
        for (const { stream } of part.rows) lines.push(`${stream}: it cannot be read, and was set aside.`);
      if (part.kind === 'ends')
        for (const { stream, version } of part.ends)
          lines.push(`${stream}: version ${version} was removed or rewritten, according to the views.`);
      if (part.kind !== 'events') return;
      for (const event of part.events) {
        const { stream, version, hash, recordedAt } = event;
        const fault = faultOf(event, lastOf.get(stream));
        if (fault) lines.push(`${stream}: ${fault}.`);
        if (fault || event.data === null || event.actor === null) brokenStreams.add(stream);
        lastOf.set(stream, { version, hash, recordedAt });
      }
    },
    lines: () => [...new Set(lines)],
    brokenStreams,
  };
}

/** Tracks which of the database's known stream ends appear in the log as it is read. */
export function trackEnds(): {
  expect(ends: StreamEnd[]): void;
  see(events: StreamEnd[]): void;
  unmet(): StreamEnd[];
} {
  const awaited = new Map<string, StreamEnd>();
  const keyOf = ({ stream, version, hash }: StreamEnd): string => `${stream} ${version} ${hash}`;
  return {
    expect(ends): void {
      for (const end of ends) awaited.set(keyOf(end), end);
    },
    see(events): void {
      for (const event of events) awaited.delete(keyOf(event));
    },
    unmet: () => [...awaited.values()],
  };
}
