import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { wallClockAt } from '#domain/calendar/wall-clock.ts';
import type { Appointment } from '#domain/contracts/activity/appointment.ts';
import { toAppointmentRecord } from '#domain/contracts/appointment-record.ts';
import { attendedBy, isCalledOff } from '#domain/contracts/attendance.ts';
import { isLeftOver } from '#domain/contracts/awaited.ts';
import { entryOf } from '#domain/contracts/calendar-entry.ts';
import { hasDatesToCome } from '#domain/contracts/dates-needed.ts';
import { toRecord } from '#domain/contracts/record.ts';
import { toShownRecord } from '#domain/contracts/shown-record.ts';
import { isDone } from '#domain/contracts/step.ts';
import { documentsSeenBy } from '#domain/documents/record.ts';
import { lastDayOfLinks } from '#domain/people/links/client-link.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { ContentDamaged } from '#workers/documents/faults.ts';
import { RequestRefused } from '#workers/errors.ts';
import { LimitReached } from '#workers/limits/limits.ts';
import { isLinkToken } from '#workers/people/link-tokens.ts';
import { calendarPath, type OpenLink, openLink, pagePath } from '#workers/people/links.ts';
import type { Dependencies } from '../../dependencies.ts';
import { sendDocument } from '../../documents/send-document.ts';
import { entityTag, holds, tagged } from '../../http/entity-tag.ts';
import { networkOf } from '../../http/network.ts';
import { PRIVATE_HEADERS, sendPage } from '../../http/plain-page.ts';
import { letterheadFor } from '../letterhead-routes.ts';
import { clientPage } from './page/client-page.ts';
import { DEAD_LINK, NO_DOCUMENT, NOT_NOW } from './page/notices.ts';

type WithToken = { Params: { token: string } };

class DeadLink extends Error {}

const HOW_TO_RENEW =
  'For a new one, open the link in your newest e-mail from us, or ask your agent for a link, and choose Add to calendar.';

const schema = { hide: true };

/** The pages behind a client's link. Every route is a read-only GET, and checks the link in the log. */
export async function linkPageRoutes(app: FastifyInstance, deps: Dependencies): Promise<void> {
  const { accounts, clock, publicUrl } = deps;

  await app.register(rateLimit, {
    max: deps.rateLimitPerMinute,
    timeWindow: 60_000,
    keyGenerator: ({ ip }) => networkOf(ip),
    errorResponseBuilder: (_request, { ttl }) => new LimitReached(ttl),
  });
  app.addHook('onRequest', async (_request, reply) => void reply.headers(PRIVATE_HEADERS));
  app.setErrorHandler((err, request, reply): FastifyReply => {
    if (err instanceof DeadLink) return sendPage(reply.code(404), DEAD_LINK);
    if (err instanceof RequestRefused) return sendPage(reply.code(404), NO_DOCUMENT);
    if (err instanceof LimitReached) return sendPage(reply.code(429), NOT_NOW);
    request.log.error({ err }, 'request failed');
    return err instanceof ContentDamaged
      ? sendPage(reply.code(500), NO_DOCUMENT)
      : sendPage(reply.code(503), NOT_NOW);
  });

  async function opened(token: string): Promise<OpenLink> {
    const link = await openLink(deps, 'page', token);
    if (!link) throw new DeadLink();
    return link;
  }

  async function appointmentsOf({
    contract,
    party,
  }: Pick<OpenLink, 'contract' | 'party'>): Promise<Appointment[]> {
    return attendedBy(party, (await deps.activities.load(contract.id)).appointments, contract);
  }

  app.get<WithToken>('/link/:token', { schema }, async ({ params }, reply) => {
    const { contract, party, relation, tokens } = await opened(params.token);
    const record = toShownRecord(contract, relation, await loadAccount(accounts, contract.agent.email));
    const page = clientPage({
      contract: record,
      hasDatesToCome: hasDatesToCome(contract, relation),
      letterhead: await letterheadFor(deps, contract),
      documents: documentsSeenBy(contract, relation),
      appointments: (await appointmentsOf({ contract, party })).map((each) =>
        toAppointmentRecord(each, contract),
      ),
      viewer: party,
      now: wallClockAt(clock(), record.time_zone),
      lastDay: lastDayOfLinks(contract),
      path: pagePath(tokens),
      calendarUrl: publicUrl + calendarPath(tokens),
    });
    return sendPage(reply, page);
  });

  app.get<{ Params: { token: string; documentId: string } }>(
    '/link/:token/documents/:documentId',
    { schema, exposeHeadRoute: false },
    async ({ params: { token, documentId } }, reply) =>
      sendDocument(reply, deps.documents, { ...(await opened(token)), documentId }),
  );

  app.get<WithToken>('/link/calendar/:token/deadlines.ics', { schema }, async (request, reply) => {
    const { params } = request;
    if (!isLinkToken(params.token)) throw new DeadLink();
    const link = await openLink(deps, 'calendar', params.token);
    const { toEndedICalendar, toICalendar } = await import('../../contracts/icalendar.ts');
    reply.type('text/calendar; charset=utf-8');
    if (!link) return reply.send(toEndedICalendar(HOW_TO_RENEW, clock()));
    const { contract, relation } = link;
    const record = toRecord(contract, relation);
    const open =
      record.contract_status === 'Pending'
        ? record.steps.filter((step) => !isDone(step) && !isLeftOver(step, record))
        : [];
    const steps = open.map((step) => ({ ...record, ...step, updated_at: new Date(record.updated_at) }));
    const appointments = (await appointmentsOf(link))
      .filter((each) => !isCalledOff(each, contract))
      .map((each) => ({
        ...entryOf(each, contract),
        contractId: contract.id,
        updatedAt: new Date(each.updatedAt),
      }));
    const feed = toICalendar(steps, null, appointments);
    const tag = entityTag(feed);
    return holds(request, tag) ? tagged(reply, tag).code(304).send() : tagged(reply, tag).send(feed);
  });
}
