import { z } from 'zod';
import { formatDate } from '#domain/calendar/format.ts';
import { type Contract, closingDateOf } from '#domain/contracts/contract.ts';
import { formatAddress, formatStreet } from '#domain/places/address.ts';
import type { Contracts } from '#event-store/repositories.ts';
import { parseStream } from '#event-store/streams.ts';
import { contractAt } from '#projections/contracts/past-versions.ts';
import type { LetterKind } from '../letters.ts';
import type { Letter } from '../outbox/letter.ts';
import { queueMails } from '../outbox/outbox.ts';

const REASSIGNMENT_MAIL = 'reassignment';

const reassigned = z.object({ agentEmail: z.string() });
const details = reassigned.extend({ contractId: z.string(), versionBefore: z.int(), broker: z.string() });

type Details = z.infer<typeof details>;

async function contractBefore(
  contracts: Contracts,
  { contractId, versionBefore }: Details,
): Promise<Contract | null> {
  const current = await contracts.load(contractId);
  return current && contractAt(contracts, current, { version: versionBefore });
}

/** Uses the contract as it was before the reassignment, so that it reveals no later change. */
function toFormerAgent({ property }: Contract, { broker, agentEmail }: Details): Letter {
  return {
    subject: `${formatStreet(property)} was reassigned`,
    heading: 'A contract of yours was reassigned',
    replyTo: broker,
    blocks: [
      {
        type: 'paragraph',
        text: `Your broker, ${broker}, gave ${formatAddress(property)} to ${agentEmail}. You and your team no longer work on it, and get no reminders of its deadlines.`,
      },
    ],
  };
}

function toNewAgent(contract: Contract, former: string, broker: string, publicUrl: string): Letter {
  const { id, property } = contract;
  return {
    subject: `${formatStreet(property)} is now yours`,
    heading: 'A contract was assigned to you',
    replyTo: broker,
    blocks: [
      {
        type: 'paragraph',
        text: `Your broker, ${broker}, gave you ${formatAddress(property)}, which was with ${former}. Its closing date is ${formatDate(closingDateOf(contract))}. Its deadlines now come to you and your team. Please introduce yourself to its clients, from the Messages tab.`,
      },
      { type: 'button', label: 'Open the contract', url: `${publicUrl}/contract-details/${id}` },
    ],
  };
}

export const reassignmentLetter: LetterKind = {
  kind: REASSIGNMENT_MAIL,

  /** Tells both agents, unless one of them is the broker who did it. */
  queuedBy: {
    type: 'ContractReassigned',
    async react({ id, stream, version, actor, data }, tx, { contracts }): Promise<void> {
      if (actor.kind !== 'user') return;
      const { agentEmail } = reassigned.parse(data);
      const contractId = parseStream(stream).id;
      const about: Details = { agentEmail, contractId, versionBefore: version - 1, broker: actor.email };
      const former = (await contractBefore(contracts, about))?.agent.email ?? actor.email;
      const mails = [former, agentEmail]
        .filter((to) => to !== actor.email)
        .map((to) => ({
          key: `${REASSIGNMENT_MAIL}:${id}:${to}`,
          kind: REASSIGNMENT_MAIL,
          to,
          details: about,
        }));
      await queueMails(tx, mails);
    },
  },

  async compose(mail, { contracts, publicUrl }): Promise<Letter | null> {
    const about = details.parse(mail.details);
    const [before, current] = [
      await contractBefore(contracts, about),
      await contracts.load(about.contractId),
    ];
    if (!before || !current) return null;
    const isTheirs = current.agent.email === mail.to;
    if (mail.to === about.agentEmail)
      return isTheirs ? toNewAgent(current, before.agent.email, about.broker, publicUrl) : null;
    return isTheirs ? null : toFormerAgent(before, about);
  },
};
