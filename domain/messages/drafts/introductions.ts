import { saleClosedOn } from '../../contracts/contract.ts';
import { PARTY_ROLES, type Party, sideOf } from '../../contracts/party.ts';
import { toRecord } from '../../contracts/record.ts';
import { tenureOf } from '../../contracts/tenure.ts';
import { canHaveLink } from '../../people/links/client-link.ts';
import { datesMissingFrom } from '../dates-missing.ts';
import { type MessageScene, whyNoLink } from '../readers.ts';
import { INVITATION } from '../templates/built-in.ts';
import { isTheirClient, peopleFor, type Template } from '../templates/template.ts';
import { attemptAt } from './attempt.ts';
import { SIDE_UNKNOWN } from './caution.ts';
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

/** A new address starts a new tenure, which is a new occasion. */
export const introductionId = (party: Party): string => `introduction:${party.id}:${tenureOf(party)}`;

/** They have had their link by some other mail, or an invitation is on its way. */
function invitationOf({ activity }: MessageScene, party: Party): MessageDraft['outcome'] {
  const link = activity.links.get(party.id);
  if (link?.tenure === tenureOf(party) && link.mailedAt)
    return { how: 'invited', at: link.mailedAt, by: null };
  const queued = [...activity.correspondence.messages.values()].find(
    ({ templateId, deliveries }) =>
      templateId === INVITATION &&
      deliveries.some(
        ({ personId, email, status }) =>
          personId === party.id && email === party.email && status === 'queued',
      ),
  );
  return queued ? { how: 'invited', at: queued.writtenAt, by: queued.sender } : null;
}

/** The other side's clients hear from their own agent, unless someone chooses otherwise. */
function cautionAboutSide({ contract }: MessageScene, { role }: Party): string | null {
  if (contract.sideAssumed && sideOf(role)) return SIDE_UNKNOWN;
  return isTheirClient(contract, role) ? "They are the other side's client" : null;
}

export const takesIntroductions = ({ contract }: Pick<MessageScene, 'contract'>): Party[] =>
  contract.status === 'Pending' && !contract.archive ? contract.parties.filter(canHaveLink) : [];

/** One for each person on the contract, including those who have had theirs. */
export function introductions(scene: MessageScene, templates: readonly Template[]): MessageDraft[] {
  const placeOf = ({ role }: Party): number => PARTY_ROLES.indexOf(role);
  const parties = takesIntroductions(scene).sort((one, other) => placeOf(one) - placeOf(other));
  return parties.map((party) => {
    const { draftId: id, caution } = attemptAt(scene.activity.correspondence, introductionId(party));
    const template = templateFor(scene, party, templates);
    const readers = draftReaders(scene, [party.id]);
    return {
      id,
      kind: 'introduction',
      template,
      stepId: null,
      readers: readers.map((reader) => ({
        ...reader,
        // An introduction is there to bring a link.
        noMail: reader.noMail ?? whyNoLink(scene, reader),
      })),
      caution: cautionAboutSide(scene, party) ?? datesMissingFrom(scene, template, readers) ?? caution,
      outcome: scene.activity.correspondence.drafts.get(id) ?? invitationOf(scene, party),
    };
  });
}
