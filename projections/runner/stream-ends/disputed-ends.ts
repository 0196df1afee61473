// The next event or a rebuild would overwrite `stream_ends`, and with it the evidence of tampering. So an end
// that the log contradicts is first copied to this ordinary table. Restoring the original event resolves the
// dispute, and the forged event that it replaces is not then recorded as disputed.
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
 * Part of the projector's statement: records each known end that the stream's next event is not chained to.
 * `followed` is a SQL parameter with the predecessor that each stream's next event claims.
 */
export const disputeUnfollowedEnds = (followed: string): string => `
  insert into disputed_ends
  select known.stream, known.version, known.hash
  from json_populate_recordset(null::stream_ends, ${followed}) followed,
    lateral (select * from stream_ends where stream = followed.stream limit 1) known
  where (known.version, known.hash) is distinct from (followed.version, followed.hash) and exists (select from gate)
    and not exists (select from disputed_ends where (stream, version, hash) = (known.stream, known.version, followed.hash))
  on conflict do nothing`;

/** For disputed ends that a successful `verify` has found in the log again. */
export async function forgetDisputes(db: Database, ends: readonly StreamEnd[]): Promise<void> {
  await sql`delete from disputed_ends where (stream, version, hash) in (
    select stream, version, hash from json_populate_recordset(null::disputed_ends, ${JSON.stringify(ends)}))`.execute(
    db,
  );
}
