import { commonAudience, refuseAudience } from '../contracts/audience.ts';
import { requirementsOf, stepIdOfItem } from '../contracts/checklist/requirements.ts';
import type { CommandContext, Supervision } from '../contracts/command-context.ts';
import type { Contract } from '../contracts/contract.ts';
import {
  currentVersionOf,
  type Document,
  type DocumentFile,
  MAX_UPLOADS,
  type Placement,
  uncoversEarlier,
} from '../contracts/document.ts';
import type { DocumentEvent } from '../contracts/document-events.ts';
import { isLocked } from '../contracts/document-locks.ts';
import { differing } from '../contracts/edit/differing.ts';
import { CONTRACT_DELETED, refuseEdit } from '../contracts/rights.ts';
import { accept, type Decision, type Refused, refuse, refuseField } from '../decision.ts';
import { mergeEdit } from '../input/was.ts';
import { refuseConflicts } from '../merge.ts';
import { isBrokerOf } from '../teams/roster.ts';
import type { RefileInput, UploadInput, WithdrawInput } from './input.ts';
import { NO_SUCH_DOCUMENT } from './record.ts';

type Asked = Pick<RefileInput, 'audience' | 'step_id' | 'amendment_id' | 'item_id'>;

const PLACEMENT_LABELS = {
  audience: 'Who sees it',
  step_id: 'Step',
  amendment_id: 'Amendment',
  item_id: 'Checklist item',
};

const WITH_THE_TEAM: Placement = { audience: 'team', stepId: null, amendmentId: null };

/** A step's item is not stored as one: to file a document as that item is to put it on the step. */
function withStepOfItem({ steps }: Contract, asked: Asked): Asked {
  const stepId = stepIdOfItem(asked.item_id ?? '');
  return steps.some(({ id }) => id === stepId) ? { ...asked, step_id: stepId, item_id: null } : asked;
}

function place(
  contract: Contract,
  old: Placement,
  asked: Asked,
): { ok: true; placement: Placement } | Refused {
  if (asked.item_id && !requirementsOf(contract).some(({ id }) => id === asked.item_id))
    return refuseField('item_id', "This contract's checklist has no such item");
  const {
    audience = old.audience,
    step_id,
    amendment_id,
    item_id = old.itemId,
  } = withStepOfItem(contract, asked);
  const unclear = refuseAudience(contract, audience, 'audience');
  if (unclear) return unclear;
  if (step_id && amendment_id)
    return refuseField('step_id', 'A document belongs to a step or an amendment, not both');
  if (step_id && !contract.steps.some(({ id }) => id === step_id))
    return refuseField('step_id', 'This contract has no such step');
  if (amendment_id && !contract.amendments.some(({ id }) => id === amendment_id))
    return refuseField('amendment_id', 'This contract has no such amendment');
  const stepId = step_id === undefined && !amendment_id ? old.stepId : (step_id ?? null);
  const amendmentId = amendment_id === undefined && !step_id ? old.amendmentId : (amendment_id ?? null);
  return { ok: true, placement: { audience, stepId, amendmentId, ...(item_id && { itemId: item_id }) } };
}

export function refile(contract: Contract, document: Document, asked: Asked): Decision<DocumentEvent> {
  const placed = place(contract, document, asked);
  if (!placed.ok) return placed;
  const fields = ['audience', 'stepId', 'amendmentId', 'itemId'] as const;
  const changes = differing(fields, { itemId: null, ...placed.placement }, { itemId: null, ...document });
  if (Object.keys(changes).length === 0) return accept();
  return accept({ type: 'DocumentRefiled', data: { documentId: document.id, ...changes } });
}

const find = ({ documents }: Contract, documentId: string): Document | undefined =>
  documents.find(({ id }) => id === documentId);

/** Adds a document or, with `document_id`, a version. Uploading the current version again adds none. */
export function addDocument(
  contract: Contract,
  input: UploadInput,
  content: Omit<DocumentFile, 'name'>,
  context: CommandContext,
): Decision<DocumentEvent> {
  const refused = refuseEdit(contract, context);
  if (refused) return refused;
  if (contract.documents.flatMap(({ versions }) => versions).length >= MAX_UPLOADS)
    return refuse('invalid', `A contract can have at most ${MAX_UPLOADS.toLocaleString('en-US')} uploads`);
  const file = { name: input.name, ...content, by: context.email, at: context.now };

  if (!input.document_id) {
    const placed = place(contract, WITH_THE_TEAM, input);
    if (!placed.ok) return placed;
    const data = { documentId: context.newId(), upload: { number: 1, ...file }, ...placed.placement };
    return accept({ type: 'DocumentAdded', data });
  }

  const document = find(contract, input.document_id);
  if (!document) return NO_SUCH_DOCUMENT;
  const current = currentVersionOf(document);
  // If every version was withdrawn, sharing ended, so the next version starts as team-only.
  const inherited = current ? document.audience : 'team';
  const audience = input.audience ?? commonAudience(inherited, input.at_most ?? 'everyone', contract.side);
  const refiled = refile(contract, document, { ...input, audience });
  if (!refiled.ok || (current?.sha256 === file.sha256 && current.name === file.name)) return refiled;
  const upload = { number: document.versions.length + 1, ...file };
  return accept(
    { type: 'DocumentVersionAdded', data: { documentId: document.id, upload } },
    ...refiled.events,
  );
}

export function refileDocument(
  contract: Contract,
  input: RefileInput,
  context: CommandContext,
): Decision<DocumentEvent> {
  const document = find(contract, input.document_id);
  const refused = refuseEdit(contract, context);
  if (refused || !document) return refused ?? NO_SUCH_DOCUMENT;
  const stored = {
    audience: document.audience,
    step_id: document.stepId,
    amendment_id: document.amendmentId,
    item_id: document.itemId ?? null,
  };
  const merge = mergeEdit(PLACEMENT_LABELS, input, stored);
  return merge.ok
    ? refile(
        contract,
        document,
        differing(['audience', 'step_id', 'amendment_id', 'item_id'], merge.merged, stored),
      )
    : merge;
}

const BROKER_ONLY = refuse(
  'forbidden',
  'Only a broker can withdraw a document that was approved, is on hold, or was on file at a review or at the closing',
);

/** The team may withdraw a version until it is locked. After that, only a broker may. */
export function withdrawDocument(
  contract: Contract,
  { document_id: documentId, version: number, reason }: WithdrawInput,
  context: Supervision,
): Decision<DocumentEvent> {
  const document = find(contract, documentId);
  const needsBroker = document !== undefined && isLocked(contract, document, number);
  const isAllowed = needsBroker && isBrokerOf(context.brokerage, context.email);
  const refused = isAllowed ? contract.archive && CONTRACT_DELETED : refuseEdit(contract, context);
  if (refused) return refused;
  const version = document?.versions[number - 1];
  if (!document || !version) return NO_SUCH_DOCUMENT;
  if (version.withdrawal) {
    const theirs = version.withdrawal.reason;
    return theirs === reason
      ? accept()
      : refuseConflicts([{ field: 'reason', label: 'Reason', theirs, yours: reason }]);
  }
  if (needsBroker && !isAllowed) return BROKER_ONLY;

  const events: DocumentEvent[] = [
    { type: 'DocumentWithdrawn', data: { documentId, number, by: context.email, at: context.now, reason } },
  ];
  const inForce = document.versions.filter(({ withdrawal }) => !withdrawal).map((each) => each.number);
  // The earlier version may be a draft that nobody outside the team was meant to see.
  if (document.audience !== 'team' && uncoversEarlier(inForce, number))
    events.push({ type: 'DocumentRefiled', data: { documentId, audience: 'team' } });
  return accept(...events);
}
