import { amendmentRoutes } from '#command-api/contracts/amendment-routes.ts';
import {
  AMENDMENT,
  amendmentComposer,
  amendmentRecorder,
  announceAmendments,
} from '#projections/amendments/amendment-mail.ts';
import type { Feature, Parts } from './feature.ts';

export function wireAmendments(parts: Parts): Feature {
  return {
    api: (api) => amendmentRoutes(api, parts),
    reactions: [announceAmendments(parts)],
    afterDelivery: { [AMENDMENT]: amendmentRecorder(parts) },
    composers: { [AMENDMENT]: amendmentComposer(parts) },
  };
}
