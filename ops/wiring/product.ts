import type { FastifyInstance } from 'fastify';
import type { Logger } from 'pino';
import { buildApp } from '#command-api/app.ts';
import type { Api } from '#command-api/http/api.ts';
import { configRoutes } from '#command-api/site/config-routes.ts';
import { healthRoutes } from '#command-api/site/health-routes.ts';
import type { Config } from '#command-api/site/schemas.ts';
import type { Clock } from '#event-store/clock.ts';
import { recentReads } from '#event-store/recent-reads.ts';
import { type RunningJob, startJob } from '#projections/runner/job.ts';
import { type Projector, startProjector } from '#projections/runner/projector.ts';
import { followViewProgress } from '#projections/runner/view-progress.ts';
import { buildMetricsApp } from '../metrics/metrics-app.ts';
import type { Settings } from '../settings/settings.ts';
import { openDocumentStore } from './document-store.ts';
import type { Feature, Parts } from './feature.ts';
import { type Features, wireFeatures } from './features.ts';
import { openRepositories } from './repositories.ts';
import { VIEWS } from './schema.ts';
import { openStores, type Say } from './stores.ts';

export interface ProductOptions {
  settings: Settings;
  publicUrl: string;
  logger: Logger;
  clock: Clock;
  say: Say;
  /** How many stay folded in memory, where the usual number would be wasted. */
  cachedContracts?: number;
}

/** The product on open stores, with nothing running yet: each command starts the parts that it needs. */
export interface Product {
  parts: Parts;
  features: Features;
  buildApp(webRoot: string): Promise<FastifyInstance>;
  buildMetricsApp(): FastifyInstance;
  /** With `standBy`, it works only if no other process does. */
  startProjector(options?: { standBy: boolean }): void;
  startJobs(): void;
  close(): Promise<void>;
}

export async function openProduct({ say, cachedContracts, ...options }: ProductOptions): Promise<Product> {
  const { settings, publicUrl, logger, clock } = options;
  const documents = await openDocumentStore(settings);
  const { close: closeStores, ...stores } = await openStores(settings, logger, say);
  const reads = recentReads();
  const parts: Parts = {
    ...options,
    ...stores,
    ...openRepositories({ ...stores, clock, logger }, { reads, cachedStreams: cachedContracts }),
    documents,
    views: followViewProgress(stores.db, stores.pool),
  };
  async function closeParts(): Promise<void> {
    parts.views.stop();
    await closeStores();
  }

  const features = await wireFeatures(parts).catch(async (error: unknown) => {
    await closeParts();
    throw error;
  });
  const all: Feature[] = Object.values(features);
  let projector: Projector | undefined;
  let jobs: RunningJob[] = [];

  const { metrics } = features.operations;
  const addHealth = (api: Api): void =>
    healthRoutes(api, parts, {
      names: VIEWS.map(({ name }) => name),
      isFailing: () => projector?.isFailing() ?? false,
    });

  const server: Feature = {
    api(api): void {
      const config: Config = Object.assign(
        { identity: features.identity.provider.client },
        ...all.map((feature) => feature.config),
      );
      configRoutes(api, config, publicUrl);
      addHealth(api);
    },
  };

  return {
    parts,
    features,
    buildApp: (webRoot) =>
      buildApp({
        ...settings,
        services: parts,
        identity: features.identity.provider,
        features: [server, ...all],
        logger,
        publicUrl,
        webRoot,
      }),
    buildMetricsApp: () => buildMetricsApp(metrics, addHealth, () => projector?.isLeading() ?? false),
    startProjector({ standBy } = { standBy: false }): void {
      const reactions = all.flatMap((feature) => feature.reactions ?? []);
      projector ??= startProjector({
        ...stores,
        views: VIEWS,
        reactions,
        logger,
        onAdvance: parts.views.advance,
        standBy,
        reads,
      });
    },
    startJobs(): void {
      jobs = all
        .flatMap((feature) => feature.jobs ?? [])
        .map((job) => startJob(metrics.countFailures(job), logger));
    },
    async close(): Promise<void> {
      await Promise.all(jobs.map((job) => job.stop()));
      await projector?.stop();
      features.mail.close();
      await closeParts();
    },
  };
}
