import { plainText } from '#domain/messages/merge/fill.ts';
import type { Part } from '#domain/messages/merge/reader-view.ts';
import type { MessageScene } from '#domain/messages/readers.ts';
import type { Copy } from '#domain/messages/render.ts';
import { formatAddress, formatStreet } from '#domain/places/address.ts';
import type { Block, Letter } from '../../outbox/letter.ts';
import {
  type Addressee,
  agentLines,
  honestName,
  stopLinks,
  unsubscribeUrl,
  verifiedAs,
  WIRE_FRAUD,
} from '../../people/safeguards.ts';

export const LINK_LABEL = 'See your timeline';

const KEEP_LINK = 'Please do not forward this e-mail: whoever has your link can open your page.';

export const authorOf = ({ sender, senderAccount }: MessageScene): string =>
  honestName(senderAccount?.name) ?? sender;

/** The band bears our name, so the sender's subject does not go there. */
export const headingOf = ({ contract }: MessageScene): string => formatStreet(contract.property);

/** It stands above the sender's words, where they cannot push it out of sight or put a false one before it. */
export function bylineOf(scene: MessageScene, { reader }: Copy, isAutomatic: boolean): string {
  const { contract, agentAccount, sender, senderAccount } = scene;
  const who = verifiedAs(senderAccount?.name, sender);
  const agent = agentLines(contract, contract.agent.name ?? agentAccount?.name ?? null, reader.relation);
  return [
    `${isAutomatic ? 'Sent automatically for' : 'From'}: ${who}`,
    ...(sender === contract.agent.email ? [] : agent),
  ].join('\n');
}

function blockOf(part: Part, linkUrl: string): Block {
  if (part.type === 'paragraph') return part;
  if (part.type === 'link') return { type: 'button', label: LINK_LABEL, url: linkUrl };
  const items = part.items.map(
    ({ title, detail, isLate }) => ({ title, due: detail, urgency: isLate ? 'overdue' : 'soon' }) as const,
  );
  return { type: 'list', items };
}

interface Sending extends Addressee {
  linkUrl: string;
  /** The link opens without an account. */
  isPrivateLink: boolean;
  isAutomatic: boolean;
}

export function messageWording(scene: MessageScene, copy: Copy, sending: Sending): Letter {
  const { contract, sender } = scene;
  const { linkUrl, isPrivateLink, isAutomatic } = sending;
  const why = `You get this e-mail because you are named on the contract for ${formatAddress(contract.property)}.`;
  return {
    subject: copy.subject,
    heading: headingOf(scene),
    author: { name: authorOf(scene), isAutomatic },
    replyTo: sender,
    blocks: [
      { type: 'byline', text: bylineOf(scene, copy, isAutomatic) },
      ...copy.parts.map((part) => blockOf(part, linkUrl)),
      WIRE_FRAUD,
    ],
    footer: isPrivateLink ? `${why} ${KEEP_LINK}` : why,
    footerLinks: stopLinks(sending, contract, copy.reader.relation),
    unsubscribeUrl: unsubscribeUrl(sending),
  };
}

/** For the sender's own mail program. It has none of the reader's stop links, which only the reader may hold. */
export function textToPassOn({ parts }: Copy, linkUrl: string): string {
  return `${plainText(parts, linkUrl)}\n\n${WIRE_FRAUD.title}. ${WIRE_FRAUD.text}`;
}
