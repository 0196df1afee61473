import { automaticOf, contentOf } from '#domain/messages/templates/automatic.ts';
import { templatesIn, templatesInForce } from '#domain/messages/templates/in-force.ts';
import type { Content } from '#domain/messages/templates/library.ts';
import { isBrokerOf } from '#domain/teams/roster.ts';
import { hashJson } from '#event-store/chain.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { loadLibraries } from '#workers/messages/templates.ts';
import { namesOf } from '../../contracts/named-people.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { Templates } from './schemas.ts';

export const fingerprintOf = (template: Content): string => hashJson(contentOf(template));

/** Every template that someone has while they work for an agent, in force or not. */
export async function listTemplates(deps: Dependencies, agent: string, caller: string): Promise<Templates> {
  const [{ libraries, brokerage }, account] = await Promise.all([
    loadLibraries(deps, agent, caller),
    loadAccount(deps.accounts, agent),
  ]);
  const all = templatesIn(libraries);
  const ofTeam = { ...libraries, person: null };
  const teamUses = new Map(templatesInForce(ofTeam).map(({ id, scope }) => [id, scope]));
  const personOf = await namesOf(deps, [
    ...all.flatMap(({ savedBy }) => savedBy ?? []),
    ...[...(libraries.team?.approvals.values() ?? [])].map(({ sender }) => sender),
  ]);
  return {
    Items: all.map((template) => {
      const { id, name, scope, version, inForce, savedBy } = template;
      const automatic = teamUses.get(id) === scope ? automaticOf(ofTeam, template, account) : null;
      return {
        template_id: id,
        name,
        ...contentOf(template),
        scope,
        version,
        in_force: inForce,
        saved_by: savedBy === null ? null : personOf(savedBy),
        saved_at: scope === 'built-in' ? null : (libraries[scope]?.changedAt.get(id) ?? null),
        fingerprint: fingerprintOf(template),
        automatic: automatic && { ...automatic, sender: personOf(automatic.sender) },
      };
    }),
    next: null,
    brokerage: brokerage && { name: brokerage.name, editable: isBrokerOf(brokerage, caller) },
  };
}
