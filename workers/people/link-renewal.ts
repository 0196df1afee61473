import type { Logger } from 'pino';
import type { Party } from '#domain/contracts/party.ts';
import { nameParty } from '#domain/history/tell-people.ts';
import { accountAggregate } from '#domain/identity/account.ts';
import {
  type ClientLink,
  type LinkFacts,
  linkStatusOf,
  needsPassingOn,
} from '#domain/people/links/client-link.ts';
import { owedReplacement, recordInvitation } from '#domain/people/links/give-link.ts';
import { parseStream } from '#event-store/streams.ts';
import type { Job } from '#projections/runner/job.ts';
import { mailReplacement } from './invite.ts';
import { claimChecks, finishCheck, queueChecksOfAgent } from './link-checks.ts';
import { type LinkParts, loadLinkFacts, provideLink } from './links.ts';
import { queueTeamNotice, type Wording } from './team-notices.ts';

export const LINK_TO_PASS_ON = 'link-to-pass-on';

export const passOnWording: Wording = ({ parties }, partyId) => {
  const party = parties.find(({ id }) => id === partyId);
  if (!party) return null;
  return {
    subject: 'please pass on a new link',
    paragraphs: [
      `The link of ${nameParty(party)} has ended and was replaced. The contract's history says why.`,
      `${party.email ? 'The new one could not be sent to them' : 'They have no e-mail address'}, so please copy it and pass it on yourself.`,
    ],
  };
};

const actor = { kind: 'system' } as const;

async function announce(parts: LinkParts, facts: LinkFacts, party: Party, link: ClientLink): Promise<void> {
  const { contract, account } = facts;
  const { id: partyId, email } = party;
  if (needsPassingOn(facts, party, link))
    return queueTeamNotice(parts.db, contract, account.team, {
      kind: LINK_TO_PASS_ON,
      id: link.id,
      about: partyId,
    });
  if (!email || link.invitation || linkStatusOf(facts, party, link) !== 'active') return;
  const error = await mailReplacement(parts, contract, email, link.id);
  if (!error) return;
  const outcome = { invitationId: link.id, linkId: link.id, partyId, email, error };
  await parts.activities.execute(contract.id, {
    actor,
    decide: (activity) => recordInvitation(activity, outcome),
  });
}

/** Takes each link one step further. The event of that step queues the next check. */
async function renewLinks(parts: LinkParts, contractId: string): Promise<void> {
  const { links } = await parts.activities.load(contractId);
  const facts = links.size > 0 && (await loadLinkFacts(parts, contractId));
  if (!facts) return;
  for (const party of facts.contract.parties) {
    const link = links.get(party.id);
    if (owedReplacement(facts, party, link)) await provideLink(parts, facts.contract, party, actor);
    else if (link?.replaces) await announce(parts, facts, party, link);
  }
}

async function check(parts: LinkParts, stream: string): Promise<void> {
  const { category, id } = parseStream(stream);
  if (category !== accountAggregate.category) return renewLinks(parts, id);
  const account = await parts.accounts.load(id);
  if (account) await queueChecksOfAgent(parts.db, account.email);
}

/** Replaces the links that have lapsed, and mails the new ones or asks the team to pass them on. */
export function linkRenewalJob(parts: LinkParts, logger: Logger): Job {
  return {
    name: 'link-renewal',
    everyMs: 1000,
    async run(stopping): Promise<void> {
      while (!stopping.aborted) {
        const claimed = await claimChecks(parts.db);
        if (claimed.length === 0) return;
        for (const each of claimed) {
          try {
            await check(parts, each.stream);
            await finishCheck(parts.db, each);
          } catch (err) {
            logger.error({ err, stream: each.stream }, 'links could not be renewed');
          }
        }
      }
    },
  };
}
