import { randomUUID } from 'node:crypto';
import type { Actor } from '#domain/aggregate.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import type { ActivityEvent } from '#domain/contracts/activity/activity.ts';
import type { ClientLink } from '#domain/contracts/activity/link.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import type { Party } from '#domain/contracts/party.ts';
import { may, NO_SUCH_CONTRACT, type Relation, relationOfRole } from '#domain/contracts/rights.ts';
import type { Decision, Refused } from '#domain/decision.ts';
import { type LinkFacts, linkStatusOf } from '#domain/people/links/client-link.ts';
import { giveLink } from '#domain/people/links/give-link.ts';
import { loadAccountOrFail } from '#event-store/repositories.ts';
import { brokerageIfFinished } from '../contracts/brokerage-if-finished.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { findTokens, type LinkTokens, linksEndedByRestore, type TokenUse, tokensOf } from './link-tokens.ts';

export const pagePath = ({ page }: LinkTokens): string => `/link/${page}`;

export const calendarPath = ({ calendar }: LinkTokens): string => `/link/calendar/${calendar}/deadlines.ics`;

const NO_TEAM = { team: [], teamVersion: 0, teamHistory: [] };

/** Load these after the links, or a new link could be judged against outdated access and seem lapsed. */
export async function loadLinkFacts(
  { db, contracts, accounts, brokerages, clock }: WorkerDependencies,
  contractId: string,
): Promise<LinkFacts | null> {
  const contract = await contracts.load(contractId);
  if (!contract) return null;
  const [account, brokerage, endedByRestore] = await Promise.all([
    loadAccountOrFail(accounts, contract.agent.email),
    brokerageIfFinished(brokerages, contract),
    linksEndedByRestore(db, contractId),
  ]);
  const today = todayAt(clock(), contract.property.timeZone);
  return { contract, account: account ?? NO_TEAM, brokerage, endedByRestore, today };
}

/**
 * Returns the URL of a party's link, issuing one if needed. It first records in the log that the user saw the
 * link, so every response that contains a link must get it from here.
 */
export async function provideLink(
  deps: WorkerDependencies,
  contract: Contract,
  party: Party,
  actor: Actor,
): Promise<{ ok: true; linkId: string; url: string } | Refused> {
  const { db, activities, publicUrl } = deps;
  const viewer = actor.kind === 'user' ? actor.email : null;
  const given = await activities.execute(contract.id, {
    actor,
    actingFor: () => (viewer === null || viewer === contract.agent.email ? null : contract.agent.email),
    async decide(activity): Promise<Decision<ActivityEvent>> {
      const facts = await loadLinkFacts(deps, contract.id);
      return facts ? giveLink(activity, { ...facts, party, linkId: randomUUID(), viewer }) : NO_SUCH_CONTRACT;
    },
  });
  if (!given.ok) return given;
  const link = given.state.links.get(party.id);
  if (!link) throw new Error('A link was given, and the party has none.');
  return { ok: true, linkId: link.id, url: publicUrl + pagePath(await tokensOf(db, contract.id, link.id)) };
}

/** The link that a mail about a contract carries: none for the team, who log in, and none once revoked. */
export async function linkForMail(
  deps: WorkerDependencies,
  { contract, relation }: { contract: Contract; relation: Relation },
  email: string,
): Promise<string | null> {
  if (may(relation, 'internal')) return null;
  const wanted = relation === 'buyer-and-seller' ? 'buyer' : relation;
  const party = contract.parties.find((each) => each.email === email && relationOfRole(each.role) === wanted);
  const link = party && (await provideLink(deps, contract, party, { kind: 'system' }));
  return link?.ok ? link.url : null;
}

export interface LinkHolder {
  contract: Contract;
  party: Party;
  link: ClientLink;
  /** By the party's role alone, so that a link shows nothing internal even if its holder is on the team. */
  relation: Relation;
}

/** Reads the streams on every call, so that a link stops working as soon as its holder loses access. */
export async function holderOf(
  deps: WorkerDependencies,
  contractId: string,
  linkId: string,
): Promise<LinkHolder | null> {
  const { links } = await deps.activities.load(contractId);
  const facts = await loadLinkFacts(deps, contractId);
  const party = facts?.contract.parties.find(({ id }) => links.get(id)?.id === linkId);
  const link = party && links.get(party.id);
  if (!facts || !link || linkStatusOf(facts, party, link) !== 'active') return null;
  const { contract } = facts;
  return { contract, party, link, relation: relationOfRole(party.role) };
}

export type OpenLink = LinkHolder & { tokens: LinkTokens };

export async function openLink(
  deps: WorkerDependencies,
  use: TokenUse,
  token: string,
): Promise<OpenLink | null> {
  const tokens = await findTokens(deps.db, use, token);
  const holder = tokens && (await holderOf(deps, tokens.contract_id, tokens.link_id));
  return holder ? { ...holder, tokens } : null;
}
