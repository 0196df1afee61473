import { formatDay } from '#domain/calendar/format.ts';
import { type Contract, closingDateOf, saleClosedOn } from '#domain/contracts/contract.ts';
import { ROLE_LABELS } from '#domain/contracts/party.ts';
import { DAYS_AFTER_END } from '#domain/people/links/client-link.ts';
import { formatLocality, formatStreet } from '#domain/places/address.ts';
import type { Letter } from '../outbox/letter.ts';
import type { LinkHolder } from './links.ts';
import { type Addressee, agentLines, contractLinks, unsubscribeUrl, WIRE_FRAUD } from './safeguards.ts';

interface Invitation extends Addressee, LinkHolder {
  agentName: string | null;
  linkUrl: string;
}

const REPLACED =
  'To keep your page private, your earlier link has ended. The one below opens the same page. If you had added the dates to your calendar, please add them again from there.';

function closingOf(contract: Contract): string {
  const closedOn = saleClosedOn(contract);
  if (closedOn) return ` · Closed on ${formatDay(closedOn)}`;
  return contract.cancellation ? '' : ` · Closing on ${formatDay(closingDateOf(contract))}`;
}

export function linkWording(invitation: Invitation): Letter {
  const { contract, party, link, relation, agentName, linkUrl } = invitation;
  const street = formatStreet(contract.property);
  // Release 0.1.0 also queued first invitations as this letter, and one may still be waiting.
  const what = link.replaces ? 'new link' : 'link';
  return {
    subject: `${street}: your ${what} to the closing timeline`,
    heading: `You have a ${what}`,
    blocks: [
      ...(link.replaces ? [{ type: 'paragraph', text: REPLACED } as const] : []),
      {
        type: 'tasks',
        heading: street,
        lines: [
          formatLocality(contract.property) + closingOf(contract),
          ...agentLines(contract, agentName, relation),
          `You are named as: ${ROLE_LABELS[party.role]}`,
        ],
        tasks: [],
        ...contractLinks(invitation, contract, relation, linkUrl),
      },
      {
        type: 'paragraph',
        text: `Please do not forward this e-mail: whoever has the link can open your page. It works until ${DAYS_AFTER_END} days after closing.`,
      },
      WIRE_FRAUD,
    ],
    footer: 'You get this e-mail because you are named on this contract.',
    replyTo: contract.agent.email,
    unsubscribeUrl: unsubscribeUrl(invitation),
    about: [party.id],
  };
}
