import { z } from 'zod';
import { contractFields } from '#domain/contracts/input.ts';
import { TIME_ZONES } from '#domain/places/time-zones.ts';
import { suggestZone } from '#domain/places/zip-zones.ts';
import type { Api } from '../http/api.ts';

export function timeZoneRoute(api: Api): void {
  api.get(
    '/time-zone',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags: ['Deadlines'],
        summary: 'The time zone that a contract at this ZIP code gets, unless it is given another',
        querystring: contractFields.pick({ state: true, zipcode: true }),
        response: { 200: z.object({ time_zone: z.enum(TIME_ZONES) }) },
      },
    },
    async ({ query }) => {
      const time_zone = suggestZone(query.state, query.zipcode);
      if (!time_zone) throw new Error('Every state has a time zone.');
      return { time_zone };
    },
  );
}
