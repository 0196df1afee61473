import type { Instant } from '../../calendar/dates.ts';
import type { LinkViewers, Showing } from '../../contracts/activity/link.ts';
import type { Contract, Representation } from '../../contracts/contract.ts';
import type { TeamChange } from '../../identity/account.ts';
import { type Side, sidesOverlap } from '../../side.ts';

/** The change that was in force at some point, and all later ones. */
function inForceSince<Change>(changes: readonly Change[], isLater: (change: Change) => boolean): Change[] {
  const inForce = changes.findLastIndex((change) => !isLater(change));
  return changes.slice(Math.max(inForce, 0));
}

const hasOneAgent = (terms: Representation[]): boolean =>
  new Set(terms.map(({ agentEmail }) => agentEmail)).size === 1;

const covers = (member: TeamChange, { side }: { side: Side }): boolean =>
  member.side !== null && sidesOverlap(member.side, side);

/** Two streams have no common order, so each of the member's past sides must cover each of the contract's. */
const alwaysCovered = (member: TeamChange[], terms: Representation[]): boolean =>
  member.every((change) => terms.every((term) => covers(change, term)));

function keptAccess(showing: Showing, contract: Contract, teamHistory: readonly TeamChange[]): boolean {
  const terms = inForceSince(contract.representations, ({ version }) => version > showing.contractVersion);
  if (!hasOneAgent(terms)) return false;
  if (showing.email === contract.agent.email) return true;
  const own = teamHistory.filter(({ email }) => email === showing.email);
  const member = inForceSince(own, ({ version }) => version > showing.teamVersion);
  return member.length > 0 && alwaysCovered(member, terms);
}

function allKeptAccess(since: Instant, contract: Contract, teamHistory: readonly TeamChange[]): boolean {
  const isLater = ({ at }: { at: Instant }): boolean => at >= since;
  const terms = inForceSince(contract.representations, isLater);
  const members = new Set(teamHistory.map(({ email }) => email));
  return (
    hasOneAgent(terms) &&
    [...members].every((email) => {
      const own = teamHistory.filter((change) => change.email === email);
      const member = inForceSince(own, isLater);
      const first = member.findIndex((change) => terms.some((term) => covers(change, term)));
      return first < 0 || alwaysCovered(member.slice(first), terms);
    })
  );
}

/** Whether someone who was shown a link has since been without access, even if they have it again. */
export function hasOutlivedAccess(
  { shownTo, untrackedSince }: LinkViewers,
  contract: Contract,
  teamHistory: readonly TeamChange[],
): boolean {
  if (untrackedSince && !allKeptAccess(untrackedSince, contract, teamHistory)) return true;
  return !shownTo.every((showing) => keptAccess(showing, contract, teamHistory));
}
