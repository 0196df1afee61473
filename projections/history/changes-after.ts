import { type RawBuilder, sql } from 'kysely';
import { READERS } from './readers.ts';

/** A subquery: the position of the `count`th change after a position, or of the last one. Null if there is none. */
export const positionAfter = (position: RawBuilder<unknown>, count: number): RawBuilder<unknown> =>
  sql`(select max(position) from
    (select position from feed_events where position > ${position} order by position limit ${count}) batch)`;

/** A subquery: each change to a contract in a stretch of the log, once for each way in which someone may read it. */
export const changesBetween = (after: RawBuilder<unknown>, upTo: RawBuilder<unknown>): RawBuilder<unknown> =>
  sql`(select e.position, e.event_id, e.contract_id, e.type, s.type as sale_type, r.email, r.brokerage_id
    from feed_events e left join sale_days s using (stream, version),
      lateral (select email, brokerage_id from ${READERS} r where r.contract_id = e.contract_id offset 0) r
    where e.position > ${after} and e.position <= ${upTo} and (r.brokerage_id is null or not e.team_only))`;
