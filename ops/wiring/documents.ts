import { lackingFileRoutes } from '#command-api/brokerages/lacking-routes.ts';
import { documentRoutes } from '#command-api/documents/routes.ts';
import { uploadRoute } from '#command-api/documents/upload-route.ts';
import { createClaims } from '#workers/documents/claims.ts';
import { clearAbandoned } from '#workers/documents/incoming.ts';
import { incomingOf } from './document-store.ts';
import type { Feature, Parts } from './feature.ts';

const SWEEP_EVERY_MS = 60_000;

export function wireDocuments(parts: Parts): Feature {
  const incoming = incomingOf(parts.settings);
  const claims = createClaims(parts, (err) =>
    parts.logger.warn({ err }, "a document's content is left to the sweep"),
  );
  return {
    api(api): void {
      documentRoutes(api, parts, claims);
      lackingFileRoutes(api, parts);
      uploadRoute(api, parts, claims, incoming);
    },
    // A picture is fetched with the token, and previewed from memory.
    contentSources: { 'img-src': ['blob:'] },
    jobs: [
      {
        name: 'document-sweep',
        everyMs: SWEEP_EVERY_MS,
        async run(stopping): Promise<void> {
          await clearAbandoned(incoming);
          await claims.sweep(stopping);
        },
      },
    ],
  };
}
