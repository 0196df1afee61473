import type { Job } from '#projections/runner/job.ts';
import type { Claims } from './claims.ts';
import type { Incoming } from './incoming.ts';
import { clearAbandoned } from './incoming.ts';

/** Clears what cut-off uploads and crashes have left. */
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
