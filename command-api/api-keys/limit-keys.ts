import type { FastifyContextConfig } from 'fastify';
import type { ApiKey } from '#domain/api-key.ts';
import { type Refused, refuse } from '#domain/decision.ts';
import { RequestRefused } from '#workers/errors.ts';
import type { Api } from '../http/api.ts';

function refuseKey(key: ApiKey, route: FastifyContextConfig): Refused | undefined {
  if (!route.key) return refuse('forbidden', 'An API key cannot do this. It needs a person who is logged in');
  if (key.brokerageId && !route.brokerageKey)
    return refuse(
      'forbidden',
      "A brokerage's key cannot do this. Read the office's files under /api/brokerage, or use a personal key",
    );
  if (route.key === 'write' && key.scope !== 'write')
    return refuse('forbidden', 'This key can only read. This needs a write key');
  return undefined;
}

/** Refuses a key on every route whose `config` does not admit it, before the body is read. */
export function limitKeys(api: Api): void {
  api.addHook('preParsing', async ({ caller, routeOptions }) => {
    const refused = caller?.key && refuseKey(caller.key, routeOptions.config);
    if (refused) throw new RequestRefused(refused);
  });
}
