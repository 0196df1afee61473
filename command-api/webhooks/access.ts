import type { Brokerage } from '#domain/brokerages/brokerage.ts';
import { refuse } from '#domain/decision.ts';
import { isBrokerOf } from '#domain/teams/roster.ts';
import { affiliationOf } from '#projections/brokerages/affiliation.ts';
import { RequestRefused } from '#workers/errors.ts';
import { findWebhook, type Webhook } from '#workers/webhooks/webhooks.ts';
import type { Dependencies } from '../dependencies.ts';

export async function supervisedBy(deps: Dependencies, email: string): Promise<Brokerage | null> {
  const { own } = await affiliationOf(deps, email);
  return isBrokerOf(own, email) ? own : null;
}

/** Throws unless the webhook is the user's own, or their brokerage's and they are a broker. */
export async function openWebhook(deps: Dependencies, id: string, email: string): Promise<Webhook> {
  const webhook = await findWebhook(deps.db, id);
  const isTheirs = webhook?.brokerageId
    ? (await supervisedBy(deps, email))?.id === webhook.brokerageId
    : webhook?.email === email;
  if (!webhook || !isTheirs) throw new RequestRefused(refuse('not-found', 'There is no such webhook'));
  return webhook;
}
