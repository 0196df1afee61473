import { type RawBuilder, sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Reader } from '#domain/history/reader.ts';
import { LOG_START, type Position } from '#event-store/event-store.ts';
import type { Database } from '../database.ts';
import { isReader, READERS } from './readers.ts';

/** Names an event in a way that holds in any store and after any restore, as a position does not. */
export type Mark = [stream: string, eventId: string, recordedAt: Instant];

/**
 * A feed is in log order, with one exception. When the reader gains a contract after they began, its earlier
 * events take their turn at the event that admitted the reader, so that none lies behind the cursor.
 */
export interface FeedCursor {
  /** The last event that was given. */
  last: Mark;
  /** The admission that it took its turn at, if any. */
  turn: Mark | null;
  /** The reader's latest admission when they began, if any. */
  began: Mark | null;
}

export interface FeedPage {
  events: { contract_id: string; event_id: string }[];
  /** Null if there are no events. */
  next: FeedCursor | null;
  /** The log no longer has an event that the cursor names. */
  rewound: boolean;
}

/** The reader's contracts, each with the position since which they have been able to read it. */
const contractsOf = (reader: Reader): RawBuilder<unknown> => sql`(
  select contract_id, min(coalesce(since, ${LOG_START})) collate "C" as since, bool_or(brokerage_id is null) as on_team
  from ${READERS} r where ${isReader(reader)} group by contract_id)`;

const STREAMS = sql`unnest(array['contract-' || c.contract_id, 'activity-' || c.contract_id]) as s (stream)`;

async function positionFrom(db: Database, query: RawBuilder<unknown>): Promise<Position | undefined> {
  const { rows } = await sql<{ position: Position | null }>`select (${query}) as position`.execute(db);
  return rows[0]?.position ?? undefined;
}

const positionOf = (db: Database, [stream, id]: Mark): Promise<Position | undefined> =>
  positionFrom(db, sql`select min(position) from feed_events where stream = ${stream} and event_id = ${id}`);

/** All that an older backup brought back is older than an event that it lacks, and all that came since is newer. */
async function positionAt(db: Database, reader: Reader, [, , recordedAt]: Mark): Promise<Position> {
  const latest = sql`select max(position) from ${contractsOf(reader)} c, ${STREAMS} join feed_events using (stream)
    where recorded_at <= ${recordedAt}`;
  return (await positionFrom(db, latest)) ?? LOG_START;
}

async function markOf(db: Database, position: Position): Promise<Mark | null> {
  const { rows } = await sql<{ stream: string; event_id: string; recorded_at: Date }>`
    select stream, event_id, recorded_at from feed_events where position = ${position}`.execute(db);
  return rows[0] ? [rows[0].stream, rows[0].event_id, rows[0].recorded_at.toISOString()] : null;
}

type Place = Record<keyof FeedCursor, Position> & Pick<FeedPage, 'rewound'>;

async function placeOf(db: Database, reader: Reader, cursor: FeedCursor | undefined): Promise<Place> {
  if (!cursor) {
    const began = await positionFrom(db, sql`select max(since) from ${contractsOf(reader)} c`);
    return { last: LOG_START, turn: LOG_START, began: began ?? LOG_START, rewound: false };
  }
  const began = cursor.began
    ? ((await positionOf(db, cursor.began)) ?? (await positionAt(db, reader, cursor.began)))
    : LOG_START;
  const last = await positionOf(db, cursor.last);
  const turn = cursor.turn ? await positionOf(db, cursor.turn) : last;
  if (last && turn) return { last, turn, began, rewound: false };
  const known = await positionAt(db, reader, cursor.turn ?? cursor.last);
  return { last: known, turn: known, began, rewound: true };
}

/** The events after the cursor on the contracts whose history the reader may read. */
export function readFeed(
  database: Database,
  reader: Reader,
  { cursor, limit }: { cursor?: FeedCursor | undefined; limit: number },
): Promise<FeedPage> {
  const snapshot = database.transaction().setIsolationLevel('repeatable read');
  return snapshot.execute(async (db) => {
    const { last, turn, began, rewound } = await placeOf(db, reader, cursor);
    const { rows } = await sql<FeedPage['events'][number] & { position: Position; turn: Position }>`
      select e.* from ${contractsOf(reader)} c, ${STREAMS},
        lateral (select case when c.since > ${began} then c.since else ${LOG_START} end as at) admitted,
        lateral (
          select contract_id, event_id, position, greatest(position, admitted.at) as turn from feed_events
          where stream = s.stream and (c.on_team or not team_only)
            and position >= case when admitted.at >= ${turn} then ${LOG_START} else ${turn} end
            and (greatest(position, admitted.at), position) > (${turn}, ${last})
          order by position limit ${limit}
        ) e
      order by e.turn, e.position limit ${limit}`.execute(db);

    const end = rows.at(-1);
    const given = end && (await markOf(db, end.position));
    if (!given) return { events: rows, next: null, rewound };
    const itsTurn = end.turn === end.position ? null : await markOf(db, end.turn);
    return { events: rows, next: { last: given, turn: itsTurn, began: await markOf(db, began) }, rewound };
  });
}
