import { holdPort, publicUrlOf } from './port.ts';
import { openProduct, type Product, type ProductOptions } from './product.ts';

export type Half = 'api' | 'worker';

export interface ServerOptions extends Omit<ProductOptions, 'publicUrl'> {
  webRoot: string;
  only?: Half | undefined;
  /** Runs on the open product before it takes requests or starts its jobs. */
  prepare?(product: Product): Promise<void>;
}

export interface Server {
  product: Product;
  /** Where it listens. A worker alone listens nowhere. */
  url: string | undefined;
  /** Finishes the requests and the mail that are under way, then closes everything. */
  stop(): Promise<void>;
}

export async function startServer({ webRoot, only, prepare, ...options }: ServerOptions): Promise<Server> {
  const { host } = options.settings;
  const held = only === 'worker' ? undefined : await holdPort(host, options.settings.port);
  const port = held?.port ?? options.settings.port;
  let product: Product | undefined;
  try {
    const opened = await openProduct({ ...options, publicUrl: publicUrlOf({ ...options.settings, port }) });
    product = opened;
    if (only !== 'api') opened.startProjector();
    await prepare?.(opened);
    const app = held && (await opened.buildApp(webRoot));
    await held?.release();
    await app?.listen({ host, port });
    if (only !== 'api') opened.startJobs();
    return {
      product: opened,
      url: app && publicUrlOf({ host, port, publicUrl: undefined }),
      async stop(): Promise<void> {
        await app?.close();
        await opened.close();
      },
    };
  } catch (error) {
    await held?.release();
    await product?.close();
    throw error;
  }
}
