import { z } from 'zod';
import { calendarDate } from '#domain/input/date.ts';
import { email } from '#domain/input/email.ts';
import { livePage } from '#projections/changed-rows.ts';
import { listLackingFiles } from '#projections/documents/lacking-files.ts';
import { livePaging, placeReply } from '../contracts/live-paging.ts';
import type { Dependencies } from '../dependencies.ts';
import { lackingFileReply } from '../documents/schemas.ts';
import type { Api } from '../http/api.ts';
import { sendCsv } from '../http/csv.ts';
import { paging, toList } from '../http/paging.ts';
import { listReply } from '../http/schemas.ts';
import { lackingCsv } from './lacking-csv.ts';
import { supervisedBrokerage } from './supervised-brokerage.ts';

const tags = ['Documents'];

const sortKey = z.tuple([calendarDate('cursor'), z.guid()]);

const lackingQuery = z.object({
  agent: email().optional(),
  steps: z
    .enum(['all', 'completed'], 'steps must be all or completed')
    .default('all')
    .describe('With `completed`, documents whose step is still open do not count'),
  ...paging(sortKey),
});

export function lackingFileRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/brokerage/missing-documents',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: "The brokerage's contracts that lack a required document or have none, for its brokers",
        querystring: lackingQuery.extend(livePaging(sortKey)),
        response: { 200: listReply(lackingFileReply.extend({ place: placeReply })) },
      },
    },
    async ({ query, caller }) => {
      const { id } = await supervisedBrokerage(deps, caller.email);
      const { items, next } = await livePage({ ...query, brokerageId: id }, (each) =>
        listLackingFiles(deps.db, each),
      );
      const placed = items.map((file) => ({
        ...file,
        ...(query.places && { place: `${file.closing_date} ${file.contract_id}` }),
      }));
      return toList({ items: placed, next });
    },
  );

  api.get(
    '/brokerage/missing-documents/export',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: 'The contracts that lack a required document, as CSV',
        querystring: lackingQuery.omit({ limit: true, cursor: true }),
      },
    },
    async ({ query, caller }, reply) => {
      const { id } = await supervisedBrokerage(deps, caller.email);
      return sendCsv(reply, 'missing-documents.csv', await lackingCsv(deps, { ...query, brokerageId: id }));
    },
  );
}
