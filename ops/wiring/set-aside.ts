import { setAsideRoutes } from '#command-api/history/set-aside-routes.ts';
import type { RecoveryParts } from '#projections/runner/set-aside/bring-back.ts';
import { setAsideJob } from '#workers/history/set-aside-job.ts';
import { SET_ASIDE, setAsideComposer } from '#workers/history/set-aside-letter.ts';
import type { Feature, Parts } from './feature.ts';
import { readAfresh } from './repositories.ts';
import { VIEWS } from './schema.ts';

export interface SetAsideFeature extends Feature {
  recovery: RecoveryParts;
}

/** A stream that comes back is owed the reactions of the other `features`. */
export function wireSetAside(parts: Parts, features: readonly Feature[]): SetAsideFeature {
  const recovery = {
    ...parts,
    views: VIEWS,
    reactions: features.flatMap((feature) => feature.reactions ?? []),
    readAfresh: (stream: string) => readAfresh(parts, stream),
  };
  return {
    recovery,
    api: (api) => setAsideRoutes(api, parts),
    composers: { [SET_ASIDE]: setAsideComposer(parts) },
    jobs: [setAsideJob(recovery)],
  };
}
