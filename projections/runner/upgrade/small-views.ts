import pLimit from 'p-limit';
import type { EventStore, Position, ReplayPage } from '#event-store/event-store.ts';
import { parseStream } from '#event-store/streams.ts';
import type { Database } from '../../database.ts';
import { streamEndsAfter } from '../stream-ends/stream-ends-view.ts';
import type { View } from '../view.ts';

const STREAMS_IN_A_PAGE = 200;
const READS_AT_ONCE = 8;

const SMALL = ['account', 'brokerage', 'library', 'plan'];

/** Whether a view grows with the people and not with their contracts. Rights and commands may rely on such a view. */
export const isSmall = ({ aggregate }: View): boolean => SMALL.includes(aggregate.category);

/** Replays only the streams that these views follow, which `stream_ends` lists for either store. */
export async function* replayFor(
  { db, store }: { db: Database; store: EventStore },
  views: readonly View[],
  upTo: Position,
): AsyncIterable<ReplayPage> {
  for (const category of new Set(views.map(({ aggregate }) => aggregate.category))) {
    for (let after: string | undefined = `${category}-`; after !== undefined; ) {
      const streams: string[] = (await streamEndsAfter(db, after, STREAMS_IN_A_PAGE))
        .map(({ stream }) => stream)
        .filter((stream) => parseStream(stream).category === category);
      const events = await pLimit(READS_AT_ONCE).map(streams, (stream) => store.readStream(stream));
      yield { events: events.flat().filter(({ position }) => position <= upTo), share: 0 };
      after = streams[STREAMS_IN_A_PAGE - 1];
    }
  }
}
