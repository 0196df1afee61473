import { isBrokerOf } from '#domain/teams/roster.ts';
import { affiliationOf } from '#projections/brokerages/affiliation.ts';
import { listSetAside, type SetAside } from '#projections/runner/set-aside/set-aside.ts';
import { isInScope } from '#projections/teams/scope.ts';
import { workloadOf } from '#projections/teams/workload.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { listReply } from '../http/schemas.ts';
import { setAsideReply } from './set-aside-schemas.ts';

async function setAsideFor(deps: Dependencies, email: string): Promise<SetAside[]> {
  const all = await listSetAside(deps.db);
  if (all.length === 0) return [];
  const [agents, { own }] = await Promise.all([workloadOf(deps, email), affiliationOf(deps, email)]);
  const scopes = [{ agents }, ...(own && isBrokerOf(own, email) ? [{ brokerageId: own.id }] : [])];
  return all.filter((each) => each.owners.includes(email) || scopes.some((scope) => isInScope(each, scope)));
}

export function setAsideRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/set-aside',
    {
      config: { key: 'read' },
      schema: {
        tags: ['Server'],
        summary: 'The records that the caller works with and that cannot be read. Lists may lack them',
        response: { 200: listReply(setAsideReply) },
      },
    },
    async ({ caller }) => ({
      Items: (await setAsideFor(deps, caller.email)).map(({ stream, title, since }) => ({
        stream,
        title,
        since: since.toISOString(),
      })),
      next: null,
    }),
  );
}
