import type { Brokerage } from '#domain/brokerages/brokerage.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { workingTeam } from '#domain/contracts/working-team.ts';
import { automaticOf } from '#domain/messages/templates/automatic.ts';
import { type Libraries, templatesInForce } from '#domain/messages/templates/in-force.ts';
import type { Library, LibraryName } from '#domain/messages/templates/library.ts';
import type { Template } from '#domain/messages/templates/template.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { derivedId } from '#event-store/streams.ts';
import { affiliationOf } from '#projections/brokerages/affiliation.ts';
import type { WorkerDependencies } from '../dependencies.ts';

type Sources = Pick<WorkerDependencies, 'db' | 'accounts' | 'brokerages' | 'libraries'>;

/** A library's id follows from its owner, so finding it needs no view that could lag. */
export const libraryIdOf = ({ scope, owner }: LibraryName): string => derivedId('library', scope, owner);

/** An unreadable library counts as empty, so that the team can still write, and nothing of it goes unseen. */
const loadLibrary = ({ libraries }: Sources, name: LibraryName): Promise<Library | null> =>
  unlessUnreadable(libraries.load(libraryIdOf(name)));

/** The libraries of a person, of an agent's team, and of the brokerage that the agent is a member of now. */
export async function loadLibraries(
  deps: Sources,
  agent: string,
  person: string | null,
): Promise<{ libraries: Libraries; brokerage: Brokerage | null }> {
  const { own: brokerage } = await affiliationOf(deps, agent);
  const [ofPerson, ofTeam, ofBrokerage] = await Promise.all([
    person === null ? null : loadLibrary(deps, { scope: 'person', owner: person }),
    loadLibrary(deps, { scope: 'team', owner: agent }),
    brokerage && loadLibrary(deps, { scope: 'brokerage', owner: brokerage.id }),
  ]);
  return { libraries: { person: ofPerson, team: ofTeam, brokerage: ofBrokerage }, brokerage };
}

/** The templates that someone who works on a contract can use there, one for each id. */
export async function templatesFor(
  deps: Sources,
  email: string,
  contract: Contract,
): Promise<readonly Template[]> {
  return templatesInForce((await loadLibraries(deps, contract.agent.email, email)).libraries);
}

export interface DraftTemplate extends Template {
  /** Null unless its drafts go without review on this contract: in whose name, and those that came from when. */
  automatic: { sender: string; since: Instant } | null;
  /** It was turned on, but its words have changed or its sender does not work on this contract. */
  isPaused: boolean;
}

/**
 * By id, the templates that a contract's drafts are written from. They are the same for its whole team. `planOwner`
 * owns the saved plan that attached them, and their own library counts only while they work on the contract.
 */
export async function draftTemplatesFor(
  deps: Sources,
  contract: Contract,
  planOwner: string | null = null,
): Promise<Map<string, DraftTemplate>> {
  const agent = await loadAccount(deps.accounts, contract.agent.email);
  const working = workingTeam(contract, agent?.team ?? []);
  const person = working.find((email) => email === planOwner) ?? null;
  const { libraries } = await loadLibraries(deps, contract.agent.email, person);
  return new Map(
    templatesInForce(libraries).map((template) => {
      const state = automaticOf(libraries, template, agent);
      const isOn = state !== null && !state.paused && working.includes(state.sender);
      return [
        template.id,
        {
          ...template,
          automatic: isOn ? { sender: state.sender, since: state.since } : null,
          isPaused: state !== null && !isOn,
        },
      ];
    }),
  );
}
