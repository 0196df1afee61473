import { z } from 'zod';
import { viewsAway } from '#projections/runner/checkpoint.ts';
import { measureLag } from '#projections/runner/lag.ts';
import { countSetAside } from '#projections/runner/set-aside/set-aside.ts';
import { knownFaults } from '#workers/history/last-verification.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { instantReply } from '../http/schemas.ts';

/** Views this far behind are stuck, or their projector is down. */
const STUCK_SECONDS = 10;

const healthReply = z.object({
  status: z
    .enum(['ok', 'degraded'])
    .describe(
      '`degraded`: it serves, but lists are out of date or being rebuilt, a record is set aside, or a check found a fault',
    ),
  views: z.array(
    z.object({
      name: z.string(),
      lag: z.int().describe('In events, counted up to 1,000'),
      lag_seconds: z.number(),
    }),
  ),
  rebuilding: z
    .array(z.string())
    .describe('The views that an upgrade is rebuilding. Routes that need one give 503'),
  set_aside: z
    .array(z.object({ kind: z.string(), count: z.int() }))
    .describe('Streams that cannot be read, by kind. The log names them'),
  verification: z
    .object({ checked_at: instantReply, faults: z.int(), problem: z.string().optional() })
    .nullable()
    .describe('The last `verify`, or a later check that found faults. Null until the first'),
});

export function healthRoutes(
  api: Api,
  { db, store, clock, recovery, isProjectorFailing }: Dependencies,
): void {
  api.get(
    '/health',
    {
      config: { public: true, rateLimit: false },
      schema: {
        tags: ['Server'],
        summary: '200 once it can serve, 503 while a store is down',
        response: { 200: healthReply },
      },
    },
    async () => {
      const [lag, rebuilding, setAside, { faults, last }] = await Promise.all([
        measureLag(db, store, clock()),
        viewsAway(db),
        countSetAside(db),
        knownFaults(db),
      ]);
      const isDamaged = setAside.length > 0 || faults > 0;
      return {
        status:
          isDamaged || rebuilding.length > 0 || isProjectorFailing() || lag.seconds > STUCK_SECONDS
            ? ('degraded' as const)
            : ('ok' as const),
        views: recovery.views.map(({ name }) => ({ name, lag: lag.events, lag_seconds: lag.seconds })),
        rebuilding,
        set_aside: setAside,
        verification: last,
      };
    },
  );
}
