import { refuse } from '#domain/decision.ts';
import type { LibraryName, LibraryScope } from '#domain/messages/templates/library.ts';
import { RequestRefused } from '#workers/errors.ts';
import { teamFor } from '#workers/identity/team-for.ts';
import { supervisedBrokerage } from '../../brokerages/supervised-brokerage.ts';
import type { Dependencies } from '../../dependencies.ts';

const NOT_YOUR_TEMPLATES = refuse('forbidden', "Only an agent and their team can use the team's templates");

/** Throws unless the caller is the agent, or is on their team now. */
export async function requireOnTeam(deps: Dependencies, agent: string, caller: string): Promise<void> {
  const team = await teamFor(deps, agent, caller);
  if (agent !== caller && !team.some(({ email }) => email === caller))
    throw new RequestRefused(NOT_YOUR_TEMPLATES);
}

/** The library that a request means. Throws unless the caller may change it. */
export async function editableLibrary(
  deps: Dependencies,
  caller: string,
  { scope, agent_email: agent = caller }: { scope: LibraryScope; agent_email?: string | undefined },
): Promise<LibraryName> {
  if (scope === 'person') return { scope, owner: caller };
  if (scope === 'brokerage') return { scope, owner: (await supervisedBrokerage(deps, caller)).id };
  await requireOnTeam(deps, agent, caller);
  return { scope, owner: agent };
}
