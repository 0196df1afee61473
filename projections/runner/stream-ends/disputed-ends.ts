// The view of stream ends follows the log, so the next event or a rebuild would wipe out what it knew. An end
// that the log contradicts is therefore copied to an ordinary table first, where it stays. Putting the
// disputed event back settles it, and the forgery that it replaces is not disputed in its turn.
import { sql } from 'kysely';
import type { Database } from '../../database.ts';
import type { StreamEnd } from './stream-ends-view.ts';

export async function disputedEnds(db: Database): Promise<StreamEnd[]> {
  return (await sql<StreamEnd>`select * from disputed_ends order by stream, version`.execute(db)).rows;
}

export async function recordDisputedEnds(db: Database, ends: readonly StreamEnd[]): Promise<void> {
  await sql`insert into disputed_ends
    select * from json_populate_recordset(null::disputed_ends, ${JSON.stringify(ends)}) on conflict do nothing`.execute(
    db,
  );
}

/**
 * For the projector's statement: records each known end that the stream's next event is not chained to.
 * `followed` is a parameter with the end that each stream's next event claims to follow.
 */
export const disputeUnfollowedEnds = (followed: string): string => `
  insert into disputed_ends
  select known.stream, known.version, known.hash
  from json_populate_recordset(null::stream_ends, ${followed}) followed,
    lateral (select * from stream_ends where stream = followed.stream limit 1) known
  where (known.version, known.hash) is distinct from (followed.version, followed.hash) and exists (select from gate)
    and not exists (select from disputed_ends where (stream, version, hash) = (known.stream, known.version, followed.hash))
  on conflict do nothing`;

/** For ends that a clean `verify` has found back in the log. */
export async function forgetDisputes(db: Database, ends: readonly StreamEnd[]): Promise<void> {
  await sql`delete from disputed_ends where (stream, version, hash) in (
    select stream, version, hash from json_populate_recordset(null::disputed_ends, ${JSON.stringify(ends)}))`.execute(
    db,
  );
}
