import type { Gate } from '#command-api/contracts/access.ts';
import { cancellationRoutes } from '#command-api/contracts/cancellation-routes.ts';
import { changePlanRoutes } from '#command-api/contracts/change-plan-routes.ts';
import { contractListRoutes } from '#command-api/contracts/list-routes.ts';
import { contractReadRoutes } from '#command-api/contracts/read-routes.ts';
import { stepRoutes } from '#command-api/contracts/step-routes.ts';
import { contractWriteRoutes } from '#command-api/contracts/write-routes.ts';
import { deadlineRoutes } from '#command-api/plans/deadline-routes.ts';
import { planRoutes } from '#command-api/plans/routes.ts';
import type { Feature, Parts } from './feature.ts';

export function wireContracts(parts: Parts, gate: Gate): Feature {
  return {
    api(api): void {
      contractWriteRoutes(api, parts, gate);
      contractReadRoutes(api, parts);
      contractListRoutes(api, parts, gate);
      cancellationRoutes(api, parts);
      stepRoutes(api, parts);
      planRoutes(api, parts);
      changePlanRoutes(api, parts);
      deadlineRoutes(api);
    },
  };
}
