import { saleClosedOn } from '../../contracts/contract.ts';
import { PARTY_ROLES, type Party, sideOf } from '../../contracts/party.ts';
import { toRecord } from '../../contracts/record.ts';
import { tenureOf } from '../../contracts/tenure.ts';
import { canHaveLink, linkStatusOf } from '../../people/links/client-link.ts';
import type { MessageScene } from '../readers.ts';
import { INVITATION } from '../templates/built-in.ts';
import { peopleFor, type Template } from '../templates/template.ts';
import { draftReaders, type MessageDraft } from './draft.ts';

const INTRODUCTIONS = ['buyer', 'seller', 'agent', 'lender', 'title'].map((role) => `${role}-introduction`);

function templateFor({ contract }: MessageScene, party: Party, templates: readonly Template[]): Template {
  const deal = toRecord(contract, 'agent');
  // An introduction looks ahead to the closing, and greets a buyer or a seller as our own client.
  const fits = saleClosedOn(contract) === null && !(contract.sideAssumed && sideOf(party.role));
  const introduction = templates.find(
    (each) => fits && INTRODUCTIONS.includes(each.id) && peopleFor(each, deal).includes(party.id),
  );
  const template = introduction ?? templates.find(({ id }) => id === INVITATION);
  if (!template) throw new Error('The invitation is built in.');
  return template;
}

/** A new address starts a new tenure, and a copy that failed a new attempt. Each is a new draft. */
export function introductionId({ activity }: Pick<MessageScene, 'activity'>, party: Party): string {
  const prefix = `introduction:${party.id}:${tenureOf(party)}:`;
  const failed = [...activity.correspondence.messages.values()].filter(
    ({ draftId, deliveries }) =>
      draftId?.startsWith(prefix) &&
      deliveries.some(({ personId, status }) => personId === party.id && status === 'failed'),
  );
  return `${prefix}${failed.length}`;
}

/** They have had their link by some other mail, or an invitation is on its way. */
function invitationOf({ activity }: MessageScene, party: Party): MessageDraft['outcome'] {
  const link = activity.links.get(party.id);
  if (link?.tenure === tenureOf(party) && link.invitation?.error === null)
    return { how: 'sent', at: link.invitation.at, by: null };
  const queued = [...activity.correspondence.messages.values()].find(
    ({ templateId, deliveries }) =>
      templateId === INVITATION &&
      deliveries.some(
        ({ personId, email, status }) =>
          personId === party.id && email === party.email && status === 'queued',
      ),
  );
  return queued ? { how: 'sent', at: queued.writtenAt, by: queued.sender } : null;
}

function whyNoLink(scene: MessageScene, party: Party): string | null {
  const status = linkStatusOf(scene, party, scene.activity.links.get(party.id));
  return status === 'revoked' ? 'Their link was revoked. Give them a new one under People' : null;
}

export const takesIntroductions = ({ contract }: Pick<MessageScene, 'contract'>): Party[] =>
  contract.status === 'Pending' && !contract.archive ? contract.parties.filter(canHaveLink) : [];

/** One for each person on the contract, including those who have had theirs. */
export function introductions(scene: MessageScene, templates: readonly Template[]): MessageDraft[] {
  const placeOf = ({ role }: Party): number => PARTY_ROLES.indexOf(role);
  const parties = takesIntroductions(scene).sort((one, other) => placeOf(one) - placeOf(other));
  return parties.map((party) => {
    const id = introductionId(scene, party);
    // Someone ended a revoked link on purpose, and an introduction is there to bring one.
    const noLink = whyNoLink(scene, party);
    return {
      id,
      kind: 'introduction',
      template: templateFor(scene, party, templates),
      stepId: null,
      readers: draftReaders(scene, [party.id]).map((reader) => ({
        ...reader,
        noMail: reader.noMail ?? noLink,
      })),
      caution: null,
      outcome: scene.activity.correspondence.drafts.get(id) ?? invitationOf(scene, party),
    };
  });
}
