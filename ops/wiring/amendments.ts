import { amendmentRoutes } from '#command-api/contracts/amendment-routes.ts';
import {
  AMENDMENT,
  amendmentComposer,
  amendmentRecorder,
  announceAmendments,
} from '#workers/messages/amendment-letter.ts';
import { heldNoticesJob } from '#workers/messages/held-notices.ts';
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
