import { dailyBackups } from '../backup/daily.ts';
import { createMetrics, type Metrics } from '../metrics/metrics.ts';
import { dailyVerification } from '../verify/daily.ts';
import type { Feature, Parts } from './feature.ts';
import { readAfresh } from './repositories.ts';

export interface OperationsFeature extends Feature {
  metrics: Metrics;
}

export function wireOperations(parts: Parts): OperationsFeature {
  const { backups } = parts.settings;
  const metrics = createMetrics(parts, backups?.folder);
  return {
    metrics,
    pages: metrics.timeRequests,
    jobs: [
      ...(backups ? [dailyBackups(parts, backups, parts.logger)] : []),
      dailyVerification({ ...parts, readAfresh: (stream) => readAfresh(parts, stream) }),
    ],
  };
}
