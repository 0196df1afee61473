import { randomUUID } from 'node:crypto';
import type pg from 'pg';
import { batchReads } from '../batch-reads.ts';
import { checkAppend } from '../check-append.ts';
import {
  type EventStore,
  LOG_START,
  type LogPage,
  type OwnAppend,
  type Position,
  type ReplayPage,
  type StoredEvent,
  StoreUnavailable,
  VersionConflict,
} from '../event-store.ts';
import { giveWay } from '../give-way.ts';
import { createWatchers } from '../watchers.ts';
import { groupCommit } from './group-commit.ts';
import { listen } from './listen.ts';
import { APPENDED_CHANNEL } from './migrations.ts';
import { isOutage } from './outage.ts';

const TIMEOUT_MS = 5000;

/** A long stream is read in pages, since parsing it in one go would hold up other requests. */
const STREAM_PAGE = 500;

const DIGITS = 19;
const positionOf = (column: string): string => `lpad(${column}::text, ${DIGITS}, '0')`;

const SELECT_EVENTS = `
  select ${positionOf('e.position')} as position, stream, version, id, type, schema_version as "schemaVersion",
    command_id as "commandId", actor, acting_for as "actingFor",
    to_char(recorded_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') as "recordedAt",
    data, salt, previous_hash as "previousHash", hash
  from events e`;

/** Prepared once per connection. */
const STATEMENTS = {
  append: `select appended_stream as stream, ${positionOf('last_position')} as position from append_events($1, $2)`,
  appendDamaged: `
    insert into events (stream, version, id, type, schema_version, command_id, actor, acting_for, recorded_at, data,
                        salt, previous_hash, hash)
    select stream, version, id, type, "schemaVersion", "commandId", $1::jsonb -> 'actor', "actingFor", "recordedAt",
      $1::jsonb -> 'data', salt, "previousHash", hash
    from jsonb_to_record($1::jsonb) as e (stream text, version integer, id uuid, type text, "schemaVersion" integer,
      "commandId" text, "actingFor" text, "recordedAt" timestamptz, salt text, "previousHash" text, hash text)
    on conflict (stream, version) do nothing`,
  find: `select ${positionOf('position')} as position from events where stream = $1 and version = $2 and id = $3`,
  readStream: `${SELECT_EVENTS} where stream = $1 and version > $2 order by version limit ${STREAM_PAGE}`,
  grown: `
    select n::int - 1 as index from unnest($1::text[], $2::int[]) with ordinality as known (stream, version, n)
    where (select max(version) from events e where e.stream = known.stream) > known.version`,
  readAll: `${SELECT_EVENTS} where e.position > $1 order by e.position limit $2`,
  replay: `${SELECT_EVENTS} where (stream, version) > ($1, $2) and e.position <= $3 order by stream, version limit $4`,
  head: `select ${positionOf('max(position)')} as position from events`,
  identity: 'select id from event_log',
};

/** An append holds the lock, so its events have consecutive positions, ending at `position`. */
function asStored(json: string, position: Position): OwnAppend {
  const events: StoredEvent[] = JSON.parse(json);
  const at = (index: number): Position =>
    String(Number(position) - events.length + index).padStart(DIGITS, '0');
  for (const [index, event] of events.entries()) event.position = at(index + 1);
  return { after: at(0), events, position };
}

export function postgresEventStore(pool: pg.Pool): EventStore {
  const writer = randomUUID();

  async function query<Row extends pg.QueryResultRow>(
    name: keyof typeof STATEMENTS,
    ...values: unknown[]
  ): Promise<Row[]> {
    const statement = { name: `events.${name}`, text: STATEMENTS[name], values, query_timeout: TIMEOUT_MS };
    try {
      return (await pool.query<Row>(statement)).rows;
    } catch (error) {
      throw isOutage(error) ? new StoreUnavailable(error) : error;
    }
  }

  const enqueue = groupCommit(async (appends) => {
    const rows = await query<{ stream: string; position: Position }>(
      'append',
      `[${appends.map(({ json }) => json).join()}]`,
      writer,
    );
    return new Map(rows.map(({ stream, position }) => [stream, position]));
  });

  /** A cached stream is read again before each use, and nearly always has nothing new. */
  const hasGrown = batchReads(async (known: readonly { stream: string; version: number }[]) => {
    const [streams, versions] = [known.map(({ stream }) => stream), known.map(({ version }) => version)];
    const grown = await query<{ index: number }>('grown', streams, versions);
    return known.map((_, index) => grown.some((each) => each.index === index));
  });

  const watchers = createWatchers((signal) =>
    listen(pool, APPENDED_CHANNEL, { onSignal: (from) => from !== writer && signal(), onListening: signal }),
  );

  return {
    async append(events): Promise<Position> {
      const { last, json } = checkAppend(events);
      const position = await enqueue({ stream: last.stream, json });
      if (position) {
        watchers.signal(() => asStored(json, position));
        return position;
      }
      const [earlier] = await query<{ position: Position }>('find', last.stream, last.version, last.id);
      if (!earlier) throw new VersionConflict(last.stream);
      watchers.signal();
      return earlier.position;
    },

    async appendDamaged(event): Promise<void> {
      await query('appendDamaged', JSON.stringify(event));
    },

    async readStream(stream, version = 0): Promise<StoredEvent[]> {
      if (version > 0 && !(await hasGrown({ stream, version }))) return [];
      const events: StoredEvent[] = [];
      for (;;) {
        const page = await query<StoredEvent>('readStream', stream, events.at(-1)?.version ?? version);
        events.push(...page);
        if (page.length < STREAM_PAGE) return events;
        await giveWay();
      }
    },

    async readAll(after, limit): Promise<LogPage> {
      const events = await query<StoredEvent>('readAll', after === LOG_START ? 0 : after, limit);
      return { events, position: events.at(-1)?.position ?? after };
    },

    async *replay(upTo, pageSize): AsyncIterable<ReplayPage> {
      if (upTo === LOG_START) return;
      for (let after = { stream: '', version: 0 }, count = 0; ; ) {
        const events = await query<StoredEvent>('replay', after.stream, after.version, upTo, pageSize);
        const last = events.at(-1);
        if (!last) return;
        count += events.length;
        yield { events, share: count / Number(upTo) };
        after = last;
      }
    },

    async head(): Promise<Position> {
      const [row] = await query<{ position: Position | null }>('head');
      return row?.position ?? LOG_START;
    },

    watch: watchers.add,

    async identity(): Promise<string> {
      const [row] = await query<{ id: string }>('identity');
      return `postgres:${row?.id}`;
    },

    async close(): Promise<void> {
      watchers.stop();
    },
  };
}
