import type { Job } from '#projections/runner/job.ts';
import type { Claims } from './claims.ts';
import type { Incoming } from './incoming.ts';
import { clearAbandoned } from './incoming.ts';

/** Cleans up after interrupted uploads and crashes. */
export function documentSweepJob({ incoming, claims }: { incoming: Incoming; claims: Claims }): Job {
  return {
    name: 'document-sweep',
    everyMs: 60_000,
    async run(stopping): Promise<void> {
      await clearAbandoned(incoming);
      await claims.sweep(stopping);
    },
  };
}
