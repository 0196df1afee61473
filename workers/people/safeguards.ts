import type { Contract } from '#domain/contracts/contract.ts';
import { may, type Relation } from '#domain/contracts/rights.ts';
import type { Block, Link } from '../outbox/letter.ts';

// Anyone can name anyone on a contract, so every mail about one carries these.

/** What a mail's links are built from. `token` is the recipient's. */
export interface Addressee {
  publicUrl: string;
  token: string;
}

export const WIRE_FRAUD: Extract<Block, { type: 'warning' }> = {
  type: 'warning',
  title: 'Beware of wire fraud',
  text:
    'Closing Countdown never sends wiring instructions and never asks for money. Before you wire funds, ' +
    'call your title company or agent on a number you already know. Never use one from an e-mail.',
};

/** Anyone can type any name, so one that poses as an address, or as verified, is left out. */
export const honestName = (name: string | null | undefined): string | null =>
  name && !/@|verified/i.test(name.normalize('NFKC')) ? name : null;

/** Only the address has been proved, so it alone is called verified. */
export const verifiedAs = (name: string | null | undefined, email: string): string =>
  [honestName(name), `${email} (verified address)`].filter(Boolean).join(', ');

export function agentLines({ agent }: Contract, agentName: string | null, relation: Relation): string[] {
  return relation === 'agent' ? [] : [`Agent: ${verifiedAs(agentName, agent.email)}`];
}

function linkTo(publicUrl: string, path: string, query: Record<string, string> = {}): string {
  return Object.assign(new URL(path, publicUrl), { search: String(new URLSearchParams(query)) }).href;
}

export const contractUrl = (publicUrl: string, { id }: Contract): string =>
  linkTo(publicUrl, `/contract-details/${id}`);

export function stopLinks({ publicUrl, token }: Addressee, { id }: Contract, relation: Relation): Link[] {
  const query = { token, contract_id: id };
  return [
    { label: 'Stop for this contract', url: linkTo(publicUrl, '/reminders/stop', query) },
    ...(may(relation, 'internal')
      ? []
      : [{ label: 'This is not me', url: linkTo(publicUrl, '/reminders/not-me', query) }]),
  ];
}

/** `linkUrl` is the recipient's personal link, which opens without an account. */
export function contractLinks(
  addressee: Addressee,
  contract: Contract,
  relation: Relation,
  linkUrl: string | null,
): { button: Link; links: Link[] } {
  const url = contractUrl(addressee.publicUrl, contract);
  return {
    button: linkUrl ? { label: 'See your timeline', url: linkUrl } : { label: 'Open this contract', url },
    links: [
      ...(linkUrl ? [{ label: 'Open with an account', url }] : []),
      ...stopLinks(addressee, contract, relation),
    ],
  };
}

export function unsubscribeUrl({ publicUrl, token }: Addressee): string {
  return linkTo(publicUrl, '/reminders/unsubscribe', { token });
}
