import { z } from 'zod';
import { refuse } from '#domain/decision.ts';
import { feedTokenOf, isFeedToken, ownerOfFeed } from '#workers/daily-work/feed-tokens.ts';
import { RequestRefused } from '#workers/errors.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { holds, tagged } from '../http/entity-tag.ts';
import { openFeeds } from './feed/feeds.ts';

const CALENDAR = 'text/calendar; charset=utf-8';
const tags = ['Calendar'];
const response = { 200: z.object({ url: z.string().describe('Whoever has it can read the feed') }) };

export function calendarRoutes(api: Api, deps: Dependencies): void {
  const { db, publicUrl, clock } = deps;
  const currentFeedOf = openFeeds(deps);
  const feedAt = (token: string): { url: string } => ({
    url: `${publicUrl}/api/calendar/${token}/deadlines.ics`,
  });

  api.get(
    '/calendar',
    { schema: { tags, summary: "The address of the caller's private feed", response } },
    async ({ caller }) => feedAt(await feedTokenOf(db, caller.email)),
  );

  api.post(
    '/calendar/revoke',
    { schema: { tags, summary: "End the feed's address, and give a new one", response } },
    async ({ caller }) => feedAt(await feedTokenOf(db, caller.email, { replace: true })),
  );

  api.get(
    '/calendar/:token/deadlines.ics',
    {
      config: { public: true },
      schema: {
        tags,
        summary: 'The feed, as iCalendar',
        description: 'Send its `ETag` back as `If-None-Match`, and an unchanged feed answers 304.',
        params: z.object({ token: z.string() }),
      },
    },
    async (request, reply) => {
      const { token } = request.params;
      if (!isFeedToken(token))
        throw new RequestRefused(refuse('not-found', 'This calendar address is not in use'));
      reply.header('x-robots-tag', 'noindex');
      const owner = await ownerOfFeed(db, token);
      if (!owner) {
        // Loaded here, since its libraries would otherwise slow every start.
        const { toEndedICalendar } = await import('../contracts/icalendar.ts');
        const howToRenew = `For a new address, log in at ${publicUrl} and choose Add to calendar.`;
        return reply.type(CALENDAR).send(toEndedICalendar(howToRenew, clock()));
      }
      const current = await currentFeedOf(owner);
      if (holds(request, current.tag)) return tagged(reply, current.tag).code(304).send();
      const { tag, body } = await current.feed();
      return tagged(reply, tag).type(CALENDAR).send(body);
    },
  );
}
