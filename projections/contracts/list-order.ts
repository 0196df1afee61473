import { type RawBuilder, sql } from 'kysely';
import type { CalendarDate, Instant } from '#domain/calendar/dates.ts';
import { wallClockAt } from '#domain/calendar/wall-clock.ts';
import type { ListOrder } from '#domain/contracts/list-order.ts';
import { momentOf } from '#domain/contracts/progress.ts';
import { TIME_ZONES } from '#domain/places/time-zones.ts';
import { plain } from './search-text.ts';

/**
 * The last row's place. An order other than by closing date adds its key, and the instant of the first page: what is
 * overdue changes with the clock, and must not move rows between pages.
 */
export type ContractCursor =
  | [closingDate: CalendarDate, contractId: string]
  | [closingDate: CalendarDate, contractId: string, order: ListOrder, key: string, at: Instant];

export function isCursorOf(order: ListOrder, cursor: ContractCursor): boolean {
  return cursor[2] ? cursor[2] === order : order === 'earliest' || order === 'latest';
}

/** A row's place in its list, as ASCII text that sorts ascending in any language. */
export function placeOf(
  order: ListOrder,
  row: { closing_date: CalendarDate; contract_id: string; sort_key?: string },
): string {
  const place = `${Buffer.from(row.sort_key ?? '').toString('hex')} ${row.closing_date} ${row.contract_id}`;
  if (order !== 'latest') return place;
  return place.replace(/[\da-f]/g, (digit) => (15 - Number.parseInt(digit, 16)).toString(16));
}

/** Text that sorts as people expect: without case or accents, and 9 Oak St before 10 Oak St. */
export const sortable = (text: string): string =>
  plain(text).replace(/\d+/g, (digits) => digits.padStart(10, '0'));

export const AGENT_NAME = sql`coalesce(c.agent_name, (select name from account_names where email = c.agent_email))`;

/** Sorts after any other text. */
const LAST = '\u{10FFFF}';

const descending = (number: RawBuilder<unknown>): RawBuilder<string> =>
  sql`lpad((1e17::bigint - ${number})::text, 18, '0')`;

function momentAtProperty(at: Instant): RawBuilder<string> {
  const moments = Object.fromEntries(TIME_ZONES.map((zone) => [zone, momentOf(wallClockAt(at, zone))]));
  return sql`(${JSON.stringify(moments)}::jsonb ->> c.time_zone) collate "C"`;
}

/** What rows are sorted by before their closing date, if anything. `steps` is the `StepSummary` that the viewer sees. */
export function sortKey(
  order: ListOrder,
  steps: RawBuilder<unknown>,
  at: Instant,
): RawBuilder<string> | null {
  const isLive = sql`c.status = 'Pending' and not c.archived`;
  switch (order) {
    case 'earliest':
    case 'latest':
      return null;
    case 'next':
      return sql`coalesce((
        select concat(each -> 'next' ->> 'due_date', coalesce(each -> 'next' ->> 'due_time', ${LAST}))
        from json_array_elements(${steps} -> 'upcoming') with ordinality as upcoming (each, place)
        where ${isLive} and coalesce(each ->> 'until' > ${momentAtProperty(at)}, true) order by place limit 1
      ), ${LAST})`;
    case 'overdue':
      return descending(sql`(
        select count(*) from json_array_elements_text(${steps} -> 'late') as late
        where ${isLive} and late <= ${momentAtProperty(at)})`);
    case 'price':
      return descending(sql`coalesce(c.sale_price_cents, -1)`);
    case 'address':
      return sql`c.address_order`;
    case 'client':
      return sql`coalesce(c.client_order, ${LAST})`;
    case 'agent':
      return sql`lower(coalesce(${AGENT_NAME}, c.agent_email)) || ' ' || c.agent_email`;
  }
}
