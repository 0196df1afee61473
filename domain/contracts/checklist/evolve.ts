import type { Instant } from '../../calendar/dates.ts';
import type { Contract } from '../contract.ts';
import type { DocumentDecision, Filing, ItemRuling } from '../filing.ts';
import { reviewsOf } from './document-review.ts';
import type { ChecklistEvent } from './events.ts';
import { asksForDocument } from './requirements.ts';

function changedBy(filing: Filing, { type, data }: ChecklistEvent, documents: number): Partial<Filing> {
  const ruled = (ruling: ItemRuling): Partial<Filing> => ({
    rulings: [...filing.rulings.filter(({ itemId }) => itemId !== ruling.itemId), ruling],
  });
  switch (type) {
    case 'ChecklistApplied':
      return { checklist: { version: data.version, rules: data.rules } };
    case 'ChecklistItemWaived':
      return ruled({ kind: 'waived', ...data });
    case 'DocumentRequested':
      return ruled({ kind: 'requested', ...data });
    case 'DocumentApproved':
      return { decisions: [...filing.decisions, { decision: 'approved', ...data, documents }] };
    case 'DocumentReturned':
      return { decisions: [...filing.decisions, { decision: 'returned', ...data, documents }] };
    case 'HoldPlaced':
      return { hold: data };
    case 'HoldLifted':
      return { hold: null };
  }
}

export function applyChecklistEvent(contract: Contract, event: ChecklistEvent): Partial<Contract> {
  const { filing, documents, version } = contract;
  const saysNo = event.type === 'DocumentReturned' || event.type === 'DocumentRequested';
  return {
    filing: filing && { ...filing, ...changedBy(filing, event, documents.length) },
    // This outdates a sign-off, as a change to the documents does.
    ...(saysNo && { documentsVersion: version + 1 }),
  };
}

/** A sign-off in format 1 covered the documents on file, so those do not wait for a second review. */
export function approvalsBySignOff(contract: Contract, by: string, at: Instant): DocumentDecision[] {
  const approval = { decision: 'approved', by, at, note: '', documents: contract.documents.length } as const;
  return reviewsOf(contract)
    .filter(({ waitingSince }) => waitingSince)
    .map(({ document, version, itemIds, waitingSince }) => ({
      ...approval,
      documentId: document.id,
      number: version.number,
      itemIds,
      waitingSince,
    }));
}

/** Keeps the item of each step that a change has stopped from asking for a document. */
export function keepingStepItems(filing: Filing, before: Contract, after: Contract): Filing {
  const dropped = before.steps
    .filter(asksForDocument)
    .filter(({ id }) => !after.steps.some((step) => step.id === id && asksForDocument(step)))
    .filter(({ id }) => !filing.formerSteps.some((step) => step.id === id))
    .map(({ id, title }) => ({ id, title }));
  return dropped.length > 0 ? { ...filing, formerSteps: [...filing.formerSteps, ...dropped] } : filing;
}
