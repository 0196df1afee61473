import { z } from 'zod';
import { contractId } from '#domain/contracts/input.ts';
import { calendarDate } from '#domain/input/date.ts';
import { email } from '#domain/input/email.ts';
import { isLate, toQueuedDocument } from '#domain/reviews/queued-document.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { livePage } from '#projections/changed-rows.ts';
import { countQueueByDay, listQueue } from '#projections/reviews/queue-view.ts';
import { listWantingFiles } from '#projections/reviews/wanted-documents-view.ts';
import { readingsOf } from '#workers/reviews/readings.ts';
import { supervisedBrokerage } from '../brokerages/supervised-brokerage.ts';
import { livePaging } from '../contracts/live-paging.ts';
import { narrowedWorkload } from '../contracts/workload.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { paging, toList } from '../http/paging.ts';
import { listReply } from '../http/schemas.ts';
import { queueReply, wantingFileReply } from './schemas.ts';

const tags = ['Reviews'];

const queueKey = z.tuple([z.iso.datetime(), z.guid(), z.int32()]);

const sum = (days: { count: number }[]): number => days.reduce((total, { count }) => total + count, 0);

export function reviewListRoutes(api: Api, deps: Dependencies): void {
  const { db, contracts, clock } = deps;

  api.get(
    '/brokerage/queue',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: 'The documents that wait for a broker, oldest first',
        querystring: z.object({
          agent: email().optional(),
          contract_id: contractId.optional(),
          ...paging(queueKey),
          ...livePaging(queueKey),
        }),
        response: { 200: queueReply },
      },
    },
    async ({ query, caller }) => {
      const { id: brokerageId, reviewDays } = await supervisedBrokerage(deps, caller.email);
      const request = { ...query, brokerageId };
      const [page, days] = await Promise.all([
        livePage(request, (each) => listQueue(db, each)),
        countQueueByDay(db, request),
      ]);
      const readingOf = await readingsOf(
        db,
        page.items.map((row) => row.contract_id),
      );
      const reviewClock = { now: clock(), reviewDays };
      const items = [];
      for (const { contract_id: id, document_id, waiting_since, place: index } of page.items) {
        const contract = await unlessUnreadable(contracts.load(id));
        if (contract?.filing?.brokerageId !== brokerageId) continue;
        const queued = toQueuedDocument(contract, document_id, reviewClock, (sha256) =>
          readingOf({ contractId: id, sha256 }),
        );
        const place = `${new Date(waiting_since).toISOString()} ${id} ${String(index).padStart(10, '0')}`;
        if (queued) items.push({ ...queued, ...(query.places && { place }) });
      }
      const late = days.filter((day) => isLate(day.waiting_since, day.time_zone, reviewClock));
      return {
        ...toList({ items, next: page.next }),
        total: sum(days),
        late: sum(late),
        review_days: reviewDays,
      };
    },
  );

  api.get(
    '/wanted-documents',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: "The documents that the caller's files owe their brokerage",
        description:
          'One that a broker returned or asked for is listed until it is dealt with. A missing one is listed from 7 days before it is due, until 30 days after the deal ends.',
        querystring: z.object({
          agent: email().optional(),
          ...paging(z.tuple([calendarDate('cursor'), z.guid()])),
        }),
        response: { 200: listReply(wantingFileReply) },
      },
    },
    async ({ query, caller }) => {
      const agents = await narrowedWorkload(deps, caller.email, query.agent);
      return toList(await listWantingFiles(db, { ...query, agents, now: clock() }));
    },
  );
}
