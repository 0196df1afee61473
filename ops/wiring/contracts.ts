import type { Gate } from '#command-api/contracts/access.ts';
import { contractListRoutes } from '#command-api/contracts/list-routes.ts';
import { contractReadRoutes } from '#command-api/contracts/read-routes.ts';
import { contractWriteRoutes } from '#command-api/contracts/write-routes.ts';
import { taskRoutes } from '#command-api/tasks/routes.ts';
import type { Feature, Parts } from './feature.ts';

export function wireContracts(parts: Parts, gate: Gate): Feature {
  return {
    api(api): void {
      contractWriteRoutes(api, parts, gate);
      contractReadRoutes(api, parts);
      contractListRoutes(api, parts, gate);
      taskRoutes(api, parts);
    },
  };
}
