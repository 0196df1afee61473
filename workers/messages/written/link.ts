import type { Actor } from '#domain/aggregate.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { may } from '#domain/contracts/rights.ts';
import type { Refused } from '#domain/decision.ts';
import { hasLink } from '#domain/messages/merge/fill.ts';
import type { Copy } from '#domain/messages/render.ts';
import type { WorkerDependencies } from '../../dependencies.ts';
import { provideLink } from '../../people/links.ts';
import { contractUrl } from '../../people/safeguards.ts';

/** Where a copy's `{{link}}` leads. A private link is given only if the copy holds it, and never to the team, who log in. */
export async function linkIn(
  deps: WorkerDependencies,
  contract: Contract,
  { parts, reader: { party, relation } }: Copy,
  actor: Actor,
): Promise<{ ok: true; url: string; linkId?: string } | Refused> {
  if (party && hasLink(parts) && !may(relation, 'internal')) return provideLink(deps, contract, party, actor);
  return { ok: true, url: contractUrl(deps.publicUrl, contract) };
}
