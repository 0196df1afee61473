import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { editionOfFeed, readFeed } from '#projections/daily-work/calendar-feed.ts';
import { viewerOf } from '#projections/daily-work/feed-steps.ts';
import release from '../../../package.json' with { type: 'json' };
import type { Dependencies } from '../../dependencies.ts';
import { entityTag } from '../../http/entity-tag.ts';

const KEPT_BYTES = 32 * 1024 * 1024;
/** Calendar services ask for many feeds together, which must not take every database connection. */
const MADE_AT_ONCE = 2;

interface Feed {
  tag: string;
  body: Uint8Array;
}

interface Current {
  tag: string;
  /** It may have changed since `tag`, so it comes with its own. */
  feed(): Promise<Feed>;
}

/** Returns a function that finds someone's feed. The latest ones are kept, for clients that never send a tag. */
export function openFeeds(deps: Dependencies): (owner: string) => Promise<Current> {
  const { publicUrl, threads } = deps;
  const latest = new LRUCache<string, Feed>({
    maxSize: KEPT_BYTES,
    sizeCalculation: ({ body }) => body.length,
  });
  const whenFree = pLimit(MADE_AT_ONCE);

  // The rules of time zones come with Node, and turn a cut-off time into an instant.
  const tagOf = (edition: string): string =>
    entityTag([release.version, process.versions.tz, publicUrl, edition].join('\n'));

  function kept(owner: string, tag: string): Feed | undefined {
    const feed = latest.get(owner);
    return feed?.tag === tag ? feed : undefined;
  }

  async function make(owner: string): Promise<Feed> {
    const contents = await readFeed(deps, await viewerOf(deps, owner));
    const feed = {
      tag: tagOf(contents.edition),
      body: await threads.run(owner, 'renderFeed', { contents, publicUrl }),
    };
    latest.set(owner, feed);
    return feed;
  }

  return async (owner) => {
    const tag = tagOf(await editionOfFeed(deps, await viewerOf(deps, owner)));
    return { tag, feed: async () => kept(owner, tag) ?? whenFree(() => kept(owner, tag) ?? make(owner)) };
  };
}
