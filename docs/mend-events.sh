#!/bin/sh
# Puts edited and removed events back as a backup has them. Follow "Mending events" in operations.md.
: "${BACKUP:?Name the last backup from before the damage}" "${DATABASE_URL:?Give the URL of the database}"

set -e
log=$(mktemp)
trap 'rm -f "$log"' EXIT
trap 'exit 1' HUP INT TERM

# A daily backup's log begins with runs in the folder beside it.
if tar -tzf "$BACKUP" | grep -q '^runs/'; then
  folder=$(dirname "$(realpath "$BACKUP")")/$(tar -xzOf "$BACKUP" backup.json | grep '"sharedFolder"' | cut -d'"' -f4)
  for run in $(tar -xzOf "$BACKUP" runs | cut -d'"' -f4,8 | tr '"' /); do
    [ "$(sha256sum <"$folder/$run" | cut -c-64)" = "${run#*/}" ] || { echo "$folder/$run is missing or altered." >&2; exit 1; }
    gzip -dc <"$folder/$run" >>"$log"
  done
fi
tar -xzOf "$BACKUP" log >>"$log"

psql "$DATABASE_URL" --single-transaction -v ON_ERROR_STOP=1 \
  -c 'create temp table lines (n serial, line jsonb)' \
  -c "copy lines (line) from stdin (format csv, quote e'\x01', delimiter e'\x02')" \
  -f /dev/fd/3 <"$log" 3<<'END'
create temp table saved as select n, e.* from lines, jsonb_to_record(line) as e (stream text collate "C", version int,
  id uuid, type text, "schemaVersion" int, "commandId" text, actor jsonb, "actingFor" text, "recordedAt" timestamptz,
  data jsonb, salt text, "previousHash" text, hash text);
-- This trigger refuses every change of an event.
alter table events disable trigger events_are_permanent;
-- A stream that has gone on from its damage is left as it is.
create temp table left_alone as select e.stream from events e join saved s using (stream)
  where (s.version = e.version or s.version = e.version - 1 and s.hash <> e.previous_hash)
    and not exists (select from saved where id = e.id);
delete from events e using saved s where e.id = s.id and s.stream not in (table left_alone)
  and row(s.n, e.stream, e.version, e.id, e.type, e.schema_version, e.command_id, e.actor, e.acting_for,
    e.recorded_at, e.data, e.salt, e.previous_hash, e.hash)::saved <> s;
-- Each goes back to its place in the log, after the event that it followed.
insert into events overriding system value
  select place, stream, version, id, type, "schemaVersion", "commandId", actor, "actingFor", "recordedAt",
    data, salt, "previousHash", hash
  from (select s.*, position, n + coalesce(max(position - n) over (order by n), 0) as place
    from saved s left join events using (id)) placed
  where position is null and stream not in (table left_alone);
select from setval('events_position_seq', greatest(nextval('events_position_seq'), (select max(position) from events)));
alter table events enable trigger events_are_permanent;
END
