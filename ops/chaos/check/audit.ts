import { sql } from 'kysely';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { type EventStore, LOG_START, type StoredEvent } from '#event-store/event-store.ts';
import { eventsOf, parseStream } from '#event-store/streams.ts';
import type { Database } from '#projections/database.ts';
import { readCheckpoint } from '#projections/runner/checkpoint.ts';
import { readSettings } from '../../settings/settings.ts';
import { withLog } from '../../verify/open-log.ts';
import { VIEWS } from '../../wiring/schema.ts';
import type { Injection } from '../faults/inject.ts';
import type { RunContext } from '../faults/kinds.ts';
import { contentOf } from '../load/commands.ts';
import { ERRANDS, type Runner, syncCalendar } from '../load/errands.ts';
import { send } from '../load/http.ts';
import { readFeedOn } from '../load/programs.ts';
import { waitUntil, waitWhileShrinking } from '../waiting.ts';
import { checkCommands, checkFileNumbers, checkStatuses, markIn } from './commands.ts';
import { checkCalendar, checkDelayed, checkKeys, checkReadings } from './errands.ts';
import { checkBackups, checkExports, checkSeals, hasRecentBackup } from './files.ts';
import { type Breach, breach } from './guarantees.ts';
import { checkDelivery, checkRecorded, checkRepeats } from './mail.ts';
import { checkFloods, checkMemory } from './overload.ts';
import { checkFeeds, checkWebhooks } from './programs.ts';
import { checkViews, type Rows } from './views.ts';

interface Expectations {
  faults: readonly Injection[];
  /** The addresses whose daily digest is due. */
  digestsFor: readonly string[];
  mailLeaseMs: number;
  /** Time allowed for work left by the last fault. Mail backs off further after each failure. */
  settleWithinMs: number;
}

export interface Audit {
  breaches: Breach[];
  log: StoredEvent[];
  viewRows: number;
}

async function readOn(store: EventStore, log: StoredEvent[]): Promise<void> {
  for (;;) {
    const { events } = await store.readAll(log.at(-1)?.position ?? LOG_START, 1000);
    if (events.length === 0) return;
    log.push(...events);
  }
}

async function readViews(db: Database): Promise<Rows> {
  const views: Rows = new Map();
  for (const { name } of VIEWS) {
    const { rows } = await sql<{
      row: string;
    }>`select to_jsonb(each)::text as row from ${sql.id(name)} each`.execute(db);
    views.set(
      name,
      rows.map(({ row }) => row),
    );
  }
  return views;
}

async function checkDocuments(
  { site, clients, stop }: RunContext,
  log: readonly StoredEvent[],
): Promise<Breach[]> {
  const breaches: Breach[] = [];
  for (const [index, event] of eventsOf<ContractEvent>(log).entries()) {
    if (event.type !== 'DocumentAdded') continue;
    const { documentId, upload } = event.data;
    const token = clients.agents.find(({ email }) => email === upload.by)?.token ?? '';
    const url = site.apis[index % site.apis.length]?.url ?? '';
    const path = `/contract/document?contract_id=${parseStream(event.stream).id}&document_id=${documentId}`;
    async function isAnswered(): Promise<boolean> {
      const { status, body } = await send(url, token, { method: 'GET', path });
      if (status === 429) return false;
      if (!body.equals(contentOf(markIn(upload) ?? '')))
        breaches.push(breach('documents', `${upload.name} gave ${status} and ${body.length} other bytes`));
      return true;
    }
    if (!(await waitUntil(isAnswered, 90_000, stop)))
      breaches.push(breach('documents', `${upload.name} gave 429`));
  }
  return breaches;
}

async function checkCalendars(
  { site, clients, stop }: RunContext,
  log: readonly StoredEvent[],
): Promise<Breach[]> {
  const breaches: Breach[] = [];
  for (const agent of clients.agents) {
    const newcomer = { ...agent, calendar: { text: '', statuses: [] } };
    // From one API and then the other, which must agree on the tag.
    for (const [index, each] of [agent, agent, newcomer].entries()) {
      const ask: Runner['ask'] = (request) =>
        send(site.apis[index % site.apis.length]?.url ?? '', agent.token, request);
      await waitUntil(() => syncCalendar({ ask, agent: each }), 90_000, stop);
    }
    breaches.push(...checkCalendar(agent, newcomer.calendar.text, log));
  }
  return breaches;
}

/** Waits until the workers are idle, and then checks every guarantee against what is stored. */
export function audit(run: RunContext, expected: Expectations): Promise<Audit> {
  const { site, clients, floods, delayed, stop } = run;
  const { ledger } = clients;
  const { copies } = site.mail;
  const settings = readSettings({ ...site.env, LOG_LEVEL: 'silent' });

  return withLog(
    settings,
    () => {},
    async (stores) => {
      const { db, store } = stores;
      const log: StoredEvent[] = [];
      const owed = (): Breach[] => [
        ...checkDelivery(log, expected.digestsFor, copies),
        ...checkRecorded(log),
        ...checkDelayed(delayed, log),
        ...checkFileNumbers(log),
      ];
      const unposted = (): Breach[] => checkWebhooks(clients.agents, log, site.receiver.posted);
      async function isIdle(): Promise<boolean> {
        await readOn(store, log);
        if ((await readCheckpoint(db)) < (log.at(-1)?.position ?? LOG_START)) return false;
        // Also wait for pending retries, which could deliver a duplicate.
        const { rows } = await sql`select from mail_outbox where not finished limit 1`.execute(db);
        return rows.length === 0;
      }
      await waitUntil(
        async () => (await isIdle()) && owed().length === 0 && hasRecentBackup(site),
        expected.settleWithinMs,
        stop,
      );
      const idle = await isIdle();
      const isBackingUp = await hasRecentBackup(site);
      await site.clockwork.stop();
      // A webhook gets one delivery at a time, so a long run's backlog takes minutes.
      await waitWhileShrinking(() => unposted().length, expected.settleWithinMs, stop);
      stop.throwIfAborted();
      const calendars = await checkCalendars(run, log);
      const documents = await checkDocuments(run, log);
      for (const agent of clients.agents)
        await waitUntil(() => readFeedOn(site.apis[0]?.url ?? '', agent), 90_000, stop);

      // With the workers gone, nothing but the rebuild can change the views.
      await Promise.all(site.workers.map((worker) => worker.stop()));
      const live = await readViews(db);
      const [verify, rebuild, ...files] = await Promise.all([
        site.command('verify'),
        site.command('rebuild'),
        checkBackups(site, log),
        checkExports(ledger.exports, site.folder, stores),
        checkSeals(ledger.seals, site.folder, stores, log, stop),
      ]);
      stop.throwIfAborted();

      const breaches = [
        ...checkCommands(clients.ledger.entries, log),
        ...checkStatuses(clients.ledger),
        ...owed(),
        ...unposted(),
        ...checkRepeats(copies, expected.faults, expected.mailLeaseMs),
        ...documents,
        ...calendars,
        ...files.flat(),
        ...checkReadings(ledger.readings),
        ...checkKeys(ledger.keys, log),
        ...(isBackingUp ? [] : [breach('backups', 'They have stopped being made')]),
        ...Object.keys(ERRANDS)
          .filter((name) => !ledger.errands.includes(name))
          .map((name) => breach('recovery', `No errand of the kind "${name}" got through`)),
        ...checkFeeds(clients.agents, log),
        ...checkViews(live, await readViews(db)),
        ...checkFloods(floods),
        ...checkMemory(site.servers),
        ...site.crashes.map((how) => breach('crashes', how)),
        ...(rebuild.ok ? [] : [breach('views', `rebuild failed: ${rebuild.printed}`)]),
        ...(verify.ok ? [] : [breach('chains', verify.printed)]),
        ...(idle
          ? []
          : [
              breach(
                'recovery',
                `The views or the outbox were still behind ${expected.settleWithinMs / 1000} s after the last fault`,
              ),
            ]),
      ];
      return { breaches, log, viewRows: [...live.values()].flat().length };
    },
  );
}
