import type { FastifyInstance } from 'fastify';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Job } from '#projections/runner/job.ts';
import type { View } from '#projections/runner/view.ts';
import type { EventHandler } from '#workers/dependencies.ts';
import type { LetterKind } from '#workers/letters.ts';
import type { Dependencies } from './dependencies.ts';
import type { Api } from './http/api.ts';
import type { ContentSources } from './http/security-headers.ts';

/** All that one feature adds to the product. Its tables and views exist whether or not it is switched on. */
export interface Feature {
  /** Under `/api`. */
  routes?: ((api: Api, deps: Dependencies) => void)[];
  /** Fastify plugins at the root, which need no token: the pages that mail links to. */
  pages?: ((app: FastifyInstance, deps: Dependencies) => Promise<void>)[];
  views?: View[];
  /** For its ordinary tables. A view needs none. */
  migrations?: Migration[];
  letters?: LetterKind[];
  /** Reactions that queue something other than a letter. */
  reactions?: EventHandler[];
  /** Each returns undefined if its job is switched off. */
  jobs?: ((deps: Dependencies) => Job | undefined)[];
  /** Runs before the server takes requests. */
  onStart?(deps: Dependencies): Promise<void>;
  /** What the web app may load from other hosts. */
  contentSources?(deps: Dependencies): ContentSources[];
}
