import type { ClientLink } from '#domain/contracts/activity/link.ts';
import type { Party } from '#domain/contracts/party.ts';
import { accountAggregate } from '#domain/identity/account.ts';
import { type LinkFacts, linkStatusOf, needsPassingOn } from '#domain/people/links/client-link.ts';
import { owedReplacement, recordInvitation } from '#domain/people/links/give-link.ts';
import { parseStream } from '#event-store/streams.ts';
import type { Job } from '#projections/runner/job.ts';
import { isViewAway } from '#projections/runner/upgrade/away.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { claimChecks, finishCheck, queueChecksOfAgent } from './link-checks.ts';
import { loadLinkFacts, provideLink } from './links.ts';
import { mailReplacement } from './mail-link.ts';
import { LINK_TO_PASS_ON } from './pass-on-letter.ts';
import { queueTeamNotice } from './team-notices.ts';

const actor = { kind: 'system' } as const;

async function announce(
  deps: WorkerDependencies,
  facts: LinkFacts,
  party: Party,
  link: ClientLink,
): Promise<void> {
  const { contract, account } = facts;
  const { id: partyId, email } = party;
  if (needsPassingOn(facts, party, link))
    return queueTeamNotice(deps.db, contract, account.team, {
      kind: LINK_TO_PASS_ON,
      id: link.id,
      about: partyId,
    });
  if (!email || link.invitation || linkStatusOf(facts, party, link) !== 'active') return;
  const error = await mailReplacement(deps, contract, email, link.id);
  if (!error) return;
  const outcome = { invitationId: link.id, linkId: link.id, partyId, email, error };
  await deps.activities.execute(contract.id, {
    actor,
    decide: (activity) => recordInvitation(activity, outcome),
  });
}

/** Replaces each lapsed link, or announces a replacement. Replacing queues the check that announces it. */
async function renewLinks(deps: WorkerDependencies, contractId: string): Promise<void> {
  const { links } = await deps.activities.load(contractId);
  const facts = links.size > 0 && (await loadLinkFacts(deps, contractId));
  if (!facts) return;
  for (const party of facts.contract.parties) {
    const link = links.get(party.id);
    if (owedReplacement(facts, party, link)) await provideLink(deps, facts.contract, party, actor);
    else if (link?.replaces) await announce(deps, facts, party, link);
  }
}

async function check(deps: WorkerDependencies, stream: string): Promise<void> {
  const { category, id } = parseStream(stream);
  if (category !== accountAggregate.category) return renewLinks(deps, id);
  const account = await deps.accounts.load(id);
  if (account) await queueChecksOfAgent(deps.db, account.email);
}

/** Replaces the links that have lapsed, and mails the new ones or asks the team to pass them on. */
export function linkRenewalJob(deps: WorkerDependencies): Job {
  return {
    name: 'link-renewal',
    everyMs: 1000,
    async run(stopping): Promise<void> {
      while (!stopping.aborted) {
        const claimed = await claimChecks(deps.db);
        if (claimed.length === 0) return;
        for (const each of claimed) {
          try {
            await check(deps, each.stream);
            await finishCheck(deps.db, each);
          } catch (err) {
            // The check is claimed again when its lease ends, and those that need no view go on meanwhile.
            if (!isViewAway(err))
              deps.logger.error({ err, stream: each.stream }, 'links could not be renewed');
          }
        }
      }
    },
  };
}
