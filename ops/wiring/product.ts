import type { FastifyInstance } from 'fastify';
import type pg from 'pg';
import type { Logger } from 'pino';
import { buildApp } from '#command-api/app.ts';
import type { Dependencies } from '#command-api/dependencies.ts';
import { FEATURES } from '#command-api/features.ts';
import { mailboxLink } from '#command-api/messages/mailbox/secret.ts';
import { healthRoutes } from '#command-api/site/health-routes.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Clock } from '#event-store/clock.ts';
import { affiliationOf } from '#projections/brokerages/affiliation.ts';
import type { Job, RunningJob } from '#projections/runner/job.ts';
import { startJob } from '#projections/runner/job.ts';
import type { Projector } from '#projections/runner/projector.ts';
import { startProjector } from '#projections/runner/projector.ts';
import type { Reaction } from '#projections/runner/reaction.ts';
import { recentReads } from '#projections/runner/recent-reads.ts';
import { upgradeJob } from '#projections/runner/upgrade/upgrade-job.ts';
import { waitingForViews } from '#projections/runner/upgrade/wait-for-views.ts';
import { followViewProgress } from '#projections/runner/view-progress.ts';
import { numberContract } from '#workers/brokerages/filing.ts';
import { refuseWithoutFactor } from '#workers/brokerages/unasked-coordinators.ts';
import type { WorkerDependencies } from '#workers/dependencies.ts';
import { createLeases } from '#workers/documents/leases.ts';
import { bindLetters } from '#workers/letters.ts';
import { limitsCleanUp } from '#workers/limits/limits.ts';
import { remind } from '#workers/messages/remind.ts';
import type { Mailer } from '#workers/outbox/mailer.ts';
import { createMailer } from '#workers/outbox/mailer.ts';
import type { DeliveryReport } from '#workers/outbox/status.ts';
import { openRepositories, readUncached } from '#workers/repositories.ts';
import { dailyBackups } from '../backup/daily.ts';
import { sayProgress } from '../cli/progress-bar.ts';
import { createMetrics } from '../metrics/metrics.ts';
import { buildMetricsApp } from '../metrics/metrics-app.ts';
import type { Settings } from '../settings/settings.ts';
import { openThreads } from '../threads/pool.ts';
import { dailyVerification } from '../verify/daily.ts';
import { chooseBilling, chooseCaptcha, chooseIdentity, chooseMail, defaultSender } from './adapters.ts';
import { incomingOf, openDocumentStore } from './document-store.ts';
import { VIEWS } from './schema.ts';
import { accountSecurer } from './secure-account.ts';
import type { Say, Stores } from './stores.ts';
import { openStores } from './stores.ts';

export interface ProductOptions {
  settings: Settings;
  publicUrl: string;
  logger: Logger;
  clock: Clock;
  say: Say;
  /** How many folded contracts to cache, for commands that need fewer than the default. */
  cachedContracts?: number;
  sampleContract?: Dependencies['sampleContract'];
}

/** The product on open stores, with nothing running yet: each command starts what it needs. */
export interface Product {
  deps: Dependencies & { pool: pg.Pool; settings: Settings };
  mailer: Mailer;
  /** Only while mail goes to files. */
  mailboxUrl: string | undefined;
  jobs: Job[];
  remind(at: Instant): Promise<DeliveryReport>;
  buildApp(webRoot: string): Promise<FastifyInstance>;
  buildMetricsApp(): FastifyInstance;
  /** With `standBy`, it works only if no other process does. */
  startProjector(options?: { standBy: boolean }): void;
  startJobs(): void;
  close(): Promise<void>;
}

const CACHED_IN_BULK = 250;

const LETTERS = FEATURES.flatMap(({ letters = [] }) => letters);

const EVENT_HANDLERS = [
  ...LETTERS.flatMap(({ queuedBy }) => queuedBy ?? []),
  ...FEATURES.flatMap(({ reactions = [] }) => reactions),
];

export async function openProduct(options: ProductOptions): Promise<Product> {
  const documents = await openDocumentStore(options.settings);
  const stores = await openStores(options.settings, options.logger, options.say);
  const views = followViewProgress(stores.db, stores.pool);
  async function closeStores(): Promise<void> {
    views.stop();
    await stores.close();
  }
  return assemble(options, { ...stores, documents, views, close: closeStores }).catch(
    async (error: unknown) => {
      await closeStores();
      throw error;
    },
  );
}

async function assemble(
  { settings, publicUrl, logger, clock, say, cachedContracts, sampleContract }: ProductOptions,
  { close: closeStores, ...stores }: Stores & Pick<WorkerDependencies, 'documents' | 'views'>,
): Promise<Product> {
  const { db, store } = stores;
  const sources = { db, store, clock, logger, views: VIEWS };
  const reads = recentReads();
  const repositories = openRepositories(sources, { reads, cachedStreams: cachedContracts });
  const base = {
    ...stores,
    ...repositories,
    // A user pool cannot say who has a second factor, so no rule holds with one.
    refuseTeamMember: settings.cognito
      ? async (): Promise<undefined> => undefined
      : refuseWithoutFactor({ db, ...repositories }),
    clock,
    logger,
    publicUrl,
    settings,
  };
  const reactions = EVENT_HANDLERS.map(
    (handler): Reaction => ({ ...handler, react: (event, tx) => handler.react(event, tx, base) }),
  );
  const { transport, mailbox } = await chooseMail(settings);
  const threads = openThreads(logger);
  let projector: Projector | undefined;

  const deps: Product['deps'] = {
    ...base,
    identity: await chooseIdentity(settings, base),
    billing: await chooseBilling(settings, base),
    captcha: chooseCaptcha(settings, base),
    incoming: incomingOf(settings),
    leases: createLeases(base),
    threads,
    bulkContracts: openRepositories(sources, { cachedStreams: CACHED_IN_BULK }).contracts,
    mailRoute: transport.name,
    mailbox,
    filing: {
      brokerageOf: async (email) => (await affiliationOf(base, email)).own,
      number: (contract) => numberContract(base, contract),
    },
    secureAccount: accountSecurer(clock),
    recovery: { ...sources, reactions, readUncached: (stream) => readUncached(sources, stream) },
    isProjectorFailing: () => projector?.isFailing() ?? false,
    rateLimitPerMinute: settings.rateLimitPerMinute,
    reminders: settings.reminders,
    dailySeals: settings.dailySeals,
    timestampUrl: settings.timestampUrl,
    webhookReach: { privateHosts: settings.webhookPrivateHosts },
    supportEmail: settings.supportEmail,
    recaptchaSiteKey: settings.recaptcha?.siteKey,
    mapboxToken: settings.mapboxToken,
    sampleContract,
  };
  const mailer = createMailer({
    ...base,
    ...bindLetters(LETTERS, base),
    transport,
    sendTimeoutMs: settings.smtpTimeoutMs,
    from: settings.mailFrom ?? defaultSender(publicUrl),
  });
  const metrics = createMetrics(base, settings.backups?.folder);
  const jobs = [
    ...FEATURES.flatMap((feature) => feature.jobs ?? []).flatMap((jobOf) => jobOf(deps) ?? []),
    upgradeJob(deps.recovery, sayProgress('Building views', say)),
    mailer.job,
    mailer.cleanUp,
    limitsCleanUp(base),
    dailyVerification({ ...base, readUncached: deps.recovery.readUncached }),
    ...(settings.backups ? [dailyBackups(base, settings.backups, logger)] : []),
  ];
  let running: RunningJob[] = [];

  return {
    deps,
    mailer,
    mailboxUrl: mailbox && mailboxLink(publicUrl, mailbox.secret),
    jobs,
    remind: (at) => remind(base, mailer, at),
    buildApp: (webRoot) =>
      buildApp(deps, { trustProxy: settings.trustProxy, webRoot, instrument: metrics.timeRequests }),
    buildMetricsApp: () =>
      buildMetricsApp(
        metrics,
        (api) => healthRoutes(api, deps),
        () => projector?.isLeading() ?? false,
      ),
    startProjector({ standBy } = { standBy: false }): void {
      projector ??= startProjector({ ...sources, reactions, onAdvance: base.views.advance, standBy, reads });
    },
    startJobs(): void {
      running = jobs.map((job) => startJob(metrics.countFailures(waitingForViews(job, db)), logger));
    },
    async close(): Promise<void> {
      await Promise.all(running.map((job) => job.stop()));
      await projector?.stop();
      transport.close();
      await threads.close();
      await closeStores();
    },
  };
}
