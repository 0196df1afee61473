import { amendmentRoutes } from '#command-api/contracts/amendment-routes.ts';
import {
  AMENDMENT,
  amendmentComposer,
  amendmentRecorder,
  announceAmendments,
} from '#projections/amendments/amendment-mail.ts';
import { heldNoticesJob } from '#projections/amendments/held-notices.ts';
import type { Feature, Parts } from './feature.ts';

export function wireAmendments(parts: Parts): Feature {
  return {
    api: (api) => amendmentRoutes(api, parts),
    jobs: [heldNoticesJob(parts)],
    reactions: [announceAmendments(parts)],
    afterDelivery: { [AMENDMENT]: amendmentRecorder(parts) },
    composers: { [AMENDMENT]: amendmentComposer(parts) },
  };
}
