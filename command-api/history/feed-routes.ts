import { z } from 'zod';
import { type FeedCursor, readFeed } from '#projections/history/feed.ts';
import { type FeedEntry, feedEntriesOf } from '#workers/history/feed-entries.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { paging, toList } from '../http/paging.ts';
import { feedEntry } from './schemas.ts';

const mark = z.tuple([z.string().regex(/^[\w-]+$/), z.guid(), z.iso.datetime().startsWith('2')]);
const feedCursor = z.object({
  last: mark,
  turn: mark.nullable(),
  began: mark.nullable(),
}) satisfies z.ZodType<FeedCursor>;

const feedReply = z.object({
  Items: z.array(feedEntry),
  next: z
    .string()
    .nullable()
    .describe(
      'Keep it, and pass it as `cursor`. Null means that nothing is new, so keep the one that you have',
    ),
  rewound: z
    .boolean()
    .describe(
      'An older backup was restored, which lacks changes that you were given. Read those contracts again',
    ),
});

export function feedRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/events',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags: ['History'],
        summary: 'Every change to the contracts whose history the caller may read, oldest first',
        description:
          'Without `cursor`, it starts at the first change. A cursor never expires. When you gain a contract, its earlier changes follow at that point. That can repeat a change, so skip an `id` that you have seen.',
        querystring: z.object(paging(feedCursor)),
        response: { 200: feedReply },
      },
    },
    async ({ query, caller }) => {
      const reader = { email: caller.email, brokerageId: caller.key?.brokerageId ?? null };
      const { events, next, rewound } = await readFeed(deps.db, reader, query);
      const entries = new Map<string, FeedEntry | undefined>(
        events.map((event) => [event.event_id, undefined]),
      );
      for (const contractId of new Set(events.map((event) => event.contract_id))) {
        for (const [id, entry] of await feedEntriesOf(deps, reader, contractId))
          if (entries.has(id)) entries.set(id, entry);
      }
      // An altered event can give an entry that the reply cannot hold. It must not stop the whole feed.
      const items = [...entries.values()].flatMap((entry) => feedEntry.safeParse(entry).data ?? []);
      return { ...toList({ items, next }), rewound };
    },
  );
}
