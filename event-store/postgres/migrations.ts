import type { Migration } from './migration.ts';

export const APPENDED_CHANNEL = 'events_appended';

export const eventLogMigrations: Migration[] = [
  {
    name: 'event-log-001-events',
    sql: `
      create table events (
        position bigint generated always as identity primary key,
        stream text collate "C" not null,
        version integer not null check (version > 0),
        id uuid not null,
        type text not null,
        schema_version integer not null,
        command_id text not null,
        actor jsonb not null,
        acting_for text,
        recorded_at timestamptz(3) not null,
        data jsonb not null,
        salt text not null,
        previous_hash text,
        hash text not null,
        unique (stream, version)
      );

      create table event_log (id uuid primary key);
      insert into event_log values (gen_random_uuid());

      create function refuse_event_change() returns trigger language plpgsql as $$
      begin
        raise exception 'Stored events cannot be changed or removed.';
      end $$;

      create trigger events_are_permanent before update or delete or truncate on events
        for each statement execute function refuse_event_change();

      -- Takes a list of appends, at most one for each stream, and gives the last position of those that
      -- were at the expected version. Sequence numbers commit out of order, so without the lock a reader
      -- could pass an event that is still to appear. The insert is a later statement than the lock,
      -- and so sees all that was committed while this call waited.
      create function append_events(appends jsonb, writer text)
      returns table (appended_stream text, last_position bigint)
      language plpgsql as $$
      begin
        perform pg_advisory_xact_lock('events'::regclass::oid::bigint);
        perform pg_notify('${APPENDED_CHANNEL}', writer);
        return query
          with inserted as (
            insert into events (stream, version, id, type, schema_version, command_id, actor, acting_for,
                                recorded_at, data, salt, previous_hash, hash)
            select e.*
            from jsonb_array_elements(appends) with ordinality as a (events, n),
              jsonb_to_recordset(a.events) as e (stream text, version integer, id uuid, type text,
                "schemaVersion" integer, "commandId" text, actor jsonb, "actingFor" text,
                "recordedAt" timestamptz, data jsonb, salt text, "previousHash" text, hash text)
            where (a.events -> 0 ->> 'version')::integer - 1 = coalesce(
              (select s.version from events s where s.stream = a.events -> 0 ->> 'stream'
               order by s.version desc limit 1), 0)
            order by a.n, e.version
            returning stream, position
          )
          select stream::text collate "default", max(position) from inserted group by stream;
      end $$;
    `,
  },
];
