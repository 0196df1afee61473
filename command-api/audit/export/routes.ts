import { randomUUID } from 'node:crypto';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { exportOffice } from '#domain/audit/export/office-export.ts';
import { refuse } from '#domain/decision.ts';
import type { Period } from '#domain/reports/figures.ts';
import { requireViews } from '#projections/runner/upgrade/away.ts';
import { RequestRefused, unlessRefused } from '#workers/errors.ts';
import {
  checkLimits,
  consume,
  HOUR_MS,
  type Limit,
  LimitReached,
  MINUTE_MS,
} from '#workers/limits/limits.ts';
import { supervisedBrokerage } from '../../brokerages/supervised-brokerage.ts';
import { openToken, signToken } from '../../contracts/signed-token.ts';
import type { Dependencies } from '../../dependencies.ts';
import { zipStream } from '../../history/exports/zip.ts';
import { actorOf } from '../../http/actor.ts';
import type { Api, Caller } from '../../http/api.ts';
import { asDownload } from '../../http/csv.ts';
import { VIEW_WAIT_MS } from '../../http/dispatch.ts';
import { periodFields, requireInOrder } from '../../reports/period.ts';
import { officeEntries } from './office-entries.ts';

const tags = ['Audit'];
const period = z.object(periodFields);

/** For the whole brokerage, because each export reads all of its documents. */
const EXPORTS_AN_HOUR = 10;
const limitOf = (brokerageId: string): Limit => ({
  key: ['office-export', brokerageId],
  max: EXPORTS_AN_HOUR,
  windowMs: HOUR_MS,
});

// A page can send its token only with `fetch`, and must then hold the whole reply before it can save it. A link
// lets the browser write the zip straight to disk.
const LINK = ['office-export'];
const LINK_MS = MINUTE_MS;
const LINK_ENDED = refuse(
  'not-found',
  'This link has been used, or has expired. Please ask for the export again',
);

interface Link {
  id: string;
  email: string;
  period: Period;
}

export function officeExportRoutes(api: Api, deps: Dependencies): void {
  const { db, clock } = deps;

  async function sendOffice(reply: FastifyReply, caller: Caller, period: Period): Promise<FastifyReply> {
    const { email } = caller;
    const brokerage = await supervisedBrokerage(deps, email);
    await requireViews(db);
    await consume(db, [limitOf(brokerage.id)], clock());
    // Not `dispatch`: a repeated idempotency key must not give a second export that nothing records.
    const { position } = unlessRefused(
      await deps.brokerages.execute(brokerage.id, {
        actor: actorOf(caller),
        decide: (current) => exportOffice(current, period, email),
      }),
    );
    await deps.views.reach(position, VIEW_WAIT_MS);
    const at = clock();
    const entries = officeEntries(deps, brokerage, { ...period, brokerageId: brokerage.id, by: email }, at);
    const name = `office-${at.slice(0, 10)}.zip`;
    return asDownload(reply, name, 'application/zip').send(zipStream(entries, new Date(at)));
  }

  api.get(
    '/brokerage/export',
    {
      // A HEAD would record an export that nobody got.
      exposeHeadRoute: false,
      config: { key: 'write', brokerageKey: true },
      schema: {
        tags,
        summary: "The brokerage's log, histories and documents as one signed zip, and record that",
        description: `\`from\` and \`to\` choose the files that were open at any time in that period. A brokerage gets ${EXPORTS_AN_HOUR} exports an hour.`,
        querystring: period,
      },
    },
    ({ query, caller }, reply) => {
      requireInOrder(query);
      return sendOffice(reply, caller, query);
    },
  );

  api.post(
    '/brokerage/export/link',
    {
      schema: {
        tags,
        summary: 'A link to that zip, for a browser to save',
        body: period,
        response: { 200: z.object({ url: z.string().describe('A path that works once, within a minute') }) },
      },
    },
    async ({ body, caller: { email } }) => {
      requireInOrder(body);
      await checkLimits(db, [limitOf((await supervisedBrokerage(deps, email)).id)], clock());
      await requireViews(db);
      const link: Link = { id: randomUUID(), email, period: body };
      return { url: `/api/brokerage/export/download?token=${await signToken(deps, LINK, link, LINK_MS)}` };
    },
  );

  api.get(
    '/brokerage/export/download',
    {
      exposeHeadRoute: false,
      config: { public: true },
      schema: {
        tags,
        summary: 'The zip behind such a link',
        querystring: z.object({ token: z.string('token is required') }),
      },
    },
    async ({ query }, reply) => {
      const link = await openToken<Link>(deps, LINK, query.token);
      if (!link) throw new RequestRefused(LINK_ENDED);
      await consume(db, [{ key: [...LINK, 'link', link.id], max: 1, windowMs: HOUR_MS }], clock()).catch(
        (error: unknown) =>
          Promise.reject(error instanceof LimitReached ? new RequestRefused(LINK_ENDED) : error),
      );
      return sendOffice(reply, { email: link.email }, link.period);
    },
  );
}
