import { lacksSecondFactor } from '#domain/brokerages/second-factor.ts';
import { listedRules, rulesBinding } from '#projections/brokerages/factor-rules-view.ts';
import { RequestRefused } from '#workers/errors.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';

/** Throws if a brokerage requires a second factor that the user lacks. With a user pool, no rule holds. */
export async function requireSecondFactor(deps: Dependencies, email: string): Promise<void> {
  const { withSecondFactor } = deps.identity;
  if (!withSecondFactor || (await listedRules(deps.db, email)).length === 0) return;
  if ((await withSecondFactor([email])).has(email)) return;
  const rule = (await rulesBinding(deps, email)).find(({ unasked }) => !unasked);
  if (rule) throw new RequestRefused(lacksSecondFactor(rule.brokerage));
}

/**
 * Guards every route of the API, for a person and their keys alike. Switching a factor on ends the sessions that
 * began without it, so having one means having used it.
 */
export function secondFactorGate(api: Api, deps: Dependencies): void {
  api.addHook('preValidation', async ({ routeOptions: { config }, caller }) => {
    if (!config.public && !config.withoutSecondFactor) await requireSecondFactor(deps, caller.email);
  });
}
