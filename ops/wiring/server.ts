import type { FastifyInstance } from 'fastify';
import { FEATURES } from '#command-api/features.ts';
import { drainer } from './drain.ts';
import { cannotListen, holdPort, publicUrlOf } from './port.ts';
import { openProduct, type Product, type ProductOptions } from './product.ts';
import { noteServedAddress } from './served-address.ts';

/** Over Node's default backlog of 511, the kernel drops connections, and clients retry seconds later. */
const WAITING_CONNECTIONS = 4096;

export type ProcessRole = 'api' | 'worker';

export interface ServerOptions extends Omit<ProductOptions, 'publicUrl'> {
  webRoot: string;
  only?: ProcessRole | undefined;
  /** Runs on the open product before it takes requests or starts its jobs. */
  prepare?(product: Product): Promise<void>;
}

interface Server {
  product: Product;
  /** The URL that it listens on. Undefined for a worker-only process. */
  url: string | undefined;
  metricsUrl: string | undefined;
  /** Finishes the requests and the mail that are under way, then closes everything. */
  stop(): Promise<void>;
}

async function serveMetrics(product: Product): Promise<{ app: FastifyInstance; url: string } | undefined> {
  const { metrics } = product.deps.settings;
  if (!metrics) return undefined;
  const app = product.buildMetricsApp();
  const url = await app.listen(metrics).catch((error: NodeJS.ErrnoException) => {
    throw cannotListen(error, metrics.host, metrics.port, 'METRICS_');
  });
  return { app, url };
}

export async function startServer({ webRoot, only, prepare, ...options }: ServerOptions): Promise<Server> {
  const { host } = options.settings;
  const held = only === 'worker' ? undefined : await holdPort(host, options.settings.port);
  const port = held?.port ?? options.settings.port;
  let product: Product | undefined;
  let metrics: Awaited<ReturnType<typeof serveMetrics>>;
  try {
    const opened = await openProduct({ ...options, publicUrl: publicUrlOf({ ...options.settings, port }) });
    product = opened;
    if (only !== 'api') opened.startProjector();
    for (const { onStart } of FEATURES) await onStart?.(opened.deps);
    await prepare?.(opened);
    const app = held && (await opened.buildApp(webRoot));
    const drain = app && drainer(app);
    metrics = await serveMetrics(opened);
    if (app) {
      await noteServedAddress(options.settings.dataDir, opened.deps.publicUrl).catch((err: unknown) =>
        options.logger.warn({ err }, 'The served address could not be noted: give commands PUBLIC_URL'),
      );
    }
    await held?.release();
    await app?.listen({ host, port, backlog: WAITING_CONNECTIONS });
    if (only !== 'api') opened.startJobs();
    return {
      product: opened,
      url: app && publicUrlOf({ host, port, publicUrl: undefined }),
      metricsUrl: metrics?.url,
      async stop(): Promise<void> {
        await metrics?.app.close();
        await drain?.();
        await opened.close();
      },
    };
  } catch (error) {
    await held?.release();
    await metrics?.app.close();
    await product?.close();
    throw error;
  }
}
