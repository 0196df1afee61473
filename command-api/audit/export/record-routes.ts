import { z } from 'zod';
import { pageOf } from '#projections/page.ts';
import { supervisedBrokerage } from '../../brokerages/supervised-brokerage.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { Api } from '../../http/api.ts';
import { paging, toList } from '../../http/paging.ts';
import { listReply } from '../../http/schemas.ts';
import { pastExportReply } from './schemas.ts';

export function exportRecordRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/brokerage/exports',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags: ['Audit'],
        summary: "Who has exported the brokerage's records, newest first",
        querystring: z.object(paging(z.int().min(0))),
        response: { 200: listReply(pastExportReply) },
      },
    },
    async ({ query: { cursor = Number.POSITIVE_INFINITY, limit }, caller }) => {
      const { id } = await supervisedBrokerage(deps, caller.email);
      const exports = (await deps.brokerages.events(id)).flatMap(
        ({ type, data, actor, version, recordedAt }) =>
          type === 'OfficeExported' && actor.kind === 'user' && version < cursor
            ? { ...data, version, at: recordedAt, by: actor.email }
            : [],
      );
      return toList(pageOf(exports.reverse().slice(0, limit + 1), limit, ({ version }) => version));
    },
  );
}
