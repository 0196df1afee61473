import { randomUUID } from 'node:crypto';
import type { Actor } from '#domain/aggregate.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { linkStatusOf } from '#domain/client-link/client-link.ts';
import { giveLink } from '#domain/client-link/give-link.ts';
import type { Contract } from '#domain/contract/contract.ts';
import type { Party } from '#domain/contract/party.ts';
import { may, type Relation, relationOfRole } from '#domain/contract/rights.ts';
import type { Refused } from '#domain/decision.ts';
import type { ReminderParts } from '../reminders/parts.ts';
import { findTokens, type LinkTokens, type TokenUse, tokensOf } from './tokens.ts';

export type LinkParts = Pick<ReminderParts, 'db' | 'contracts' | 'activities' | 'clock' | 'publicUrl'>;

export const pagePath = ({ page }: LinkTokens): string => `/link/${page}`;

export const calendarPath = ({ calendar }: LinkTokens): string => `/link/calendar/${calendar}/deadlines.ics`;

/** The address of a party's link, which is given now unless they have one. */
export async function provideLink(
  { db, activities, publicUrl }: LinkParts,
  contract: Contract,
  party: Party,
  actor: Actor,
): Promise<{ ok: true; linkId: string; url: string } | Refused> {
  const automatic = actor.kind !== 'user';
  const given = await activities.execute(contract.id, {
    actor,
    actingFor: () => (automatic || actor.email === contract.agent.email ? null : contract.agent.email),
    decide(activity, now) {
      const today = todayAt(now, contract.property.timeZone);
      return giveLink(activity, { contract, party, today, linkId: randomUUID(), automatic });
    },
  });
  if (!given.ok) return given;
  const link = given.state.links.get(party.id);
  if (!link) throw new Error('A link was given, and the party has none.');
  return { ok: true, linkId: link.id, url: publicUrl + pagePath(await tokensOf(db, contract.id, link.id)) };
}

/** The link that a mail about a contract carries: none for the team, who log in, and none once revoked. */
export async function linkForMail(
  parts: LinkParts,
  { contract, relation }: { contract: Contract; relation: Relation },
  email: string,
): Promise<string | null> {
  if (may(relation, 'internal')) return null;
  const wanted = relation === 'buyer-and-seller' ? 'buyer' : relation;
  const party = contract.parties.find((each) => each.email === email && relationOfRole(each.role) === wanted);
  const link = party && (await provideLink(parts, contract, party, { kind: 'system' }));
  return link?.ok ? link.url : null;
}

export interface LinkHolder {
  contract: Contract;
  party: Party;
  /** By the party's role alone, so that a link shows nothing internal even if its holder is on the team. */
  relation: Relation;
}

/** Read from the streams each time, so that a link ends the moment that its reason does. */
export async function holderOf(
  { contracts, activities, clock }: LinkParts,
  contractId: string,
  linkId: string,
): Promise<LinkHolder | null> {
  const [contract, { links }] = await Promise.all([contracts.load(contractId), activities.load(contractId)]);
  const party = contract?.parties.find(({ id }) => links.get(id)?.id === linkId);
  if (!contract || !party) return null;
  const today = todayAt(clock(), contract.property.timeZone);
  if (linkStatusOf(contract, party, links.get(party.id), today) !== 'active') return null;
  return { contract, party, relation: relationOfRole(party.role) };
}

export type OpenLink = LinkHolder & { tokens: LinkTokens };

export async function openLink(parts: LinkParts, use: TokenUse, token: string): Promise<OpenLink | null> {
  const tokens = await findTokens(parts.db, use, token);
  const holder = tokens && (await holderOf(parts, tokens.contract_id, tokens.link_id));
  return holder ? { ...holder, tokens } : null;
}
