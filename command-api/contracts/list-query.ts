import { z } from 'zod';
import { CONTRACT_STATUSES } from '#domain/contracts/contract.ts';
import { calendarDate } from '#domain/input/date.ts';
import { line } from '#domain/input/text.ts';
import { paging } from '../http/paging.ts';

export const listFilters = z.object({
  status: z.enum(CONTRACT_STATUSES, `status must be one of ${CONTRACT_STATUSES.join(', ')}`).optional(),
  archived: z.enum(['no', 'only', 'too'], 'archived must be no, only or too').default('no'),
  q: line('Search').optional().describe('Words of an address, a person, or a file, MLS or escrow number'),
  order: z
    .enum(['earliest', 'latest'], 'order must be earliest or latest')
    .default('earliest')
    .describe('By closing date'),
  ...paging(z.tuple([calendarDate('cursor'), z.guid()])),
});
