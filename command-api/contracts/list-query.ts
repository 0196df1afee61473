import { z } from 'zod';
import { CONTRACT_STATUSES } from '#domain/contracts/contract.ts';
import { LIST_ORDERS } from '#domain/contracts/list-order.ts';
import { calendarDate, instant } from '#domain/input/date.ts';
import { isStorable, line } from '#domain/input/text.ts';
import { SIDES } from '#domain/side.ts';
import { paging } from '../http/paging.ts';
import { livePaging } from './live-paging.ts';

const order = z.enum(LIST_ORDERS, `order must be one of ${LIST_ORDERS.join(', ')}`);

const place = [calendarDate('cursor'), z.guid()] as const;
const cursor = z.union([
  z.tuple(place),
  z.tuple([...place, order, z.string().refine(isStorable), instant('cursor')]),
]);

export const liveListFields = livePaging(cursor);

export const listFilters = z.object({
  status: z.enum(CONTRACT_STATUSES, `status must be one of ${CONTRACT_STATUSES.join(', ')}`).optional(),
  side: z
    .enum(SIDES, `side must be one of ${SIDES.join(', ')}`)
    .optional()
    .describe('Whom the agent represents'),
  archived: z.enum(['no', 'only', 'too'], 'archived must be no, only or too').default('no'),
  q: line('Search').optional().describe('Words of an address, a person, or a file, MLS or escrow number'),
  order: order
    .default('earliest')
    .describe(
      '`earliest` and `latest` are by closing date, which also settles ties. `next` is by the next step, and `overdue` and `price` put the highest first',
    ),
  ...paging(cursor),
});
