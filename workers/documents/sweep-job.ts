import type { Job } from '#projections/runner/job.ts';
import type { Incoming } from './incoming.ts';
import { clearAbandoned } from './incoming.ts';
import type { Leases } from './leases.ts';

export function documentSweepJob({ incoming, leases }: { incoming: Incoming; leases: Leases }): Job {
  return {
    name: 'document-sweep',
    everyMs: 60_000,
    async run(stopping): Promise<void> {
      await clearAbandoned(incoming);
      await leases.sweep(stopping);
    },
  };
}
