import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { type SealChain, type SealRecord, switchDailySeal } from '#domain/audit/seals/chain.ts';
import { sealName } from '#domain/audit/seals/seal.ts';
import { refuse } from '#domain/decision.ts';
import { accountIdOf } from '#event-store/streams.ts';
import { affiliationOf } from '#projections/brokerages/affiliation.ts';
import { pageOf } from '#projections/page.ts';
import { DAYS_KEPT, keptHashes } from '#workers/audit/seals/seal-files.ts';
import { sealRecords, statementOf } from '#workers/audit/seals/seal-records.ts';
import { RequestRefused } from '#workers/errors.ts';
import { consume, DAY_MS } from '#workers/limits/limits.ts';
import type { Dependencies } from '../../dependencies.ts';
import { actorOf } from '../../http/actor.ts';
import type { Api } from '../../http/api.ts';
import { asDownload } from '../../http/csv.ts';
import { commandIdOf, dispatch } from '../../http/dispatch.ts';
import { paging, toList } from '../../http/paging.ts';
import { listReply } from '../../http/schemas.ts';
import { type DailySeal, dailySeal, dailySealReply, sealReply } from './schemas.ts';
import { subjectOf } from './subject-of.ts';

const tags = ['Audit'];
const SEALS_A_DAY = 50;
const NUMBER = "number must be a seal's number";

const NOT_KEPT = refuse('not-found', `The server has no such seal. It keeps each for ${DAYS_KEPT} days`);
const IN_A_BROKERAGE = refuse('forbidden', "Your brokerage's seal covers its files, and goes to its brokers");

export function sealRoutes(api: Api, deps: Dependencies): void {
  const { db, seals, views, clock } = deps;

  const toDailySeal = ({ dailyFor }: SealChain): DailySeal => ({
    enabled: dailyFor !== null,
    server_seals_daily: deps.dailySeals,
  });

  async function sendSeal(
    reply: FastifyReply,
    subjectId: string,
    seal: SealRecord | undefined,
  ): Promise<FastifyReply> {
    const file = seal && (await statementOf(db, subjectId, seal));
    if (!file) throw new RequestRefused(NOT_KEPT);
    return asDownload(reply, sealName(file.statement), 'application/json').send(Buffer.from(file.content));
  }

  api.post(
    '/brokerage/seal',
    {
      config: { key: 'write', brokerageKey: true },
      schema: {
        tags,
        summary: "Seal the brokerage's records now, and download the signed file",
        description: `For a broker. Someone with no brokerage seals their own contracts. Each gets ${SEALS_A_DAY} a day, besides the daily one.`,
      },
    },
    async (request, reply) => {
      const { email } = request.caller;
      const subject = await subjectOf(deps, email);
      const id = commandIdOf(request);
      await consume(db, [{ key: ['seal', subject.id], max: SEALS_A_DAY, windowMs: DAY_MS }], clock());
      const { state, version } = await sealRecords(deps, subject, { actor: actorOf(request.caller), id });
      return sendSeal(
        reply,
        subject.id,
        state.seals.find((seal) => seal.version === version),
      );
    },
  );

  api.get(
    '/brokerage/seal',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: "The server's copy of a recent seal",
        querystring: z.object({
          number: z.coerce
            .number(NUMBER)
            .int(NUMBER)
            .min(1, NUMBER)
            .optional()
            .describe('The latest, if left out'),
        }),
      },
    },
    async ({ caller, query: { number } }, reply) => {
      const { id } = await subjectOf(deps, caller.email);
      const chain = await seals.load(id);
      return sendSeal(
        reply,
        id,
        chain.seals.findLast((seal) => seal.number === (number ?? seal.number)),
      );
    },
  );

  api.get(
    '/brokerage/seals',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: 'The seals that have been made, newest first',
        querystring: z.object(paging(z.int())),
        response: { 200: listReply(sealReply) },
      },
    },
    async ({ caller, query: { limit, cursor = Number.POSITIVE_INFINITY } }) => {
      const { id } = await subjectOf(deps, caller.email);
      const [chain, kept] = [await seals.load(id), await keptHashes(db, id)];
      const rows = chain.seals
        .filter(({ number }) => number < cursor)
        .slice(-limit - 1)
        .reverse()
        .map((seal) => ({ ...seal, sealed_at: seal.sealedAt, kept: kept.has(seal.hash) }));
      return toList(pageOf(rows, limit, ({ number }) => number));
    },
  );

  api.get(
    '/account/daily-seal',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: 'Whether the caller has asked for a daily seal',
        response: { 200: dailySealReply },
      },
    },
    async ({ caller }) => toDailySeal(await seals.load(accountIdOf(caller.email))),
  );

  api.put(
    '/account/daily-seal',
    {
      schema: {
        tags,
        summary: "Ask for a daily seal of the caller's own contracts, or stop it",
        description: 'For someone with no brokerage. It pauses while they belong to one.',
        body: dailySeal,
        response: { 200: dailySealReply },
      },
    },
    async (request) => {
      const { caller, body } = request;
      if (body.enabled && (await affiliationOf(deps, caller.email)).own)
        throw new RequestRefused(IN_A_BROKERAGE);
      const { state } = await dispatch(
        request,
        { repository: seals, id: accountIdOf(caller.email), views },
        { decide: (chain) => switchDailySeal(chain, caller.email, body.enabled) },
      );
      return toDailySeal(state);
    },
  );
}
