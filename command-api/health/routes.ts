import { z } from 'zod';
import { measureLag } from '#projections/runner/lag.ts';
import type { Api } from '../http/api.ts';
import type { Services } from '../services.ts';

/** Views this far behind are stuck, or their projector is down. */
const STUCK_SECONDS = 10;

const healthReply = z.object({
  status: z.enum(['ok', 'degraded']).describe('`degraded`: it serves, but lists are out of date'),
  views: z.array(
    z.object({
      name: z.string(),
      lag: z.int().describe('In events, counted up to 1,000'),
      lag_seconds: z.number(),
    }),
  ),
});

export interface ViewHealth {
  names: readonly string[];
  /** Whether the projector in this process, if there is one, failed on its last batch. */
  isFailing(): boolean;
}

export function healthRoutes(api: Api, { db, store, clock }: Services, views: ViewHealth): void {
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
      const lag = await measureLag(db, store, clock());
      return {
        status: views.isFailing() || lag.seconds > STUCK_SECONDS ? ('degraded' as const) : ('ok' as const),
        views: views.names.map((name) => ({ name, lag: lag.events, lag_seconds: lag.seconds })),
      };
    },
  );
}
