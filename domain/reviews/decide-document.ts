import { reviewsOf } from '../contracts/checklist/document-review.ts';
import { requirementsOf, standsFor } from '../contracts/checklist/requirements.ts';
import type { Supervision } from '../contracts/command-context.ts';
import type { Contract } from '../contracts/contract.ts';
import type { ContractChange } from '../contracts/evolve.ts';
import { accept, type Decision, refuse } from '../decision.ts';
import { refile } from '../documents/commands.ts';
import { NO_SUCH_DOCUMENT } from '../documents/record.ts';
import { refuseStale } from '../merge.ts';
import { sameJson } from '../same-json.ts';
import { refuseRuling } from './file-commands.ts';
import type { DecisionInput } from './input.ts';

const EVENT_OF = { approved: 'DocumentApproved', returned: 'DocumentReturned' } as const;

/** Approves or returns the current version of a document. A later decision on it replaces an earlier one. */
export function decideDocument(
  contract: Contract,
  { document_id, version: number, decision, note, item_id, was }: DecisionInput,
  context: Supervision,
): Decision<ContractChange> {
  const refused = refuseRuling(contract, context);
  if (refused) return refused;
  const document = contract.documents.find(({ id }) => id === document_id);
  if (!document?.versions[number - 1]) return NO_SUCH_DOCUMENT;
  const review = reviewsOf(contract).find((each) => each.document === document);
  if (review?.version.number !== number) {
    const message = review
      ? `Version ${review.version.number} of this document has taken the place of version ${number}. Please look at that one`
      : 'This document was withdrawn';
    return refuseStale(message, { yours: number, theirs: review?.version.number });
  }

  const refiled = item_id ? refile(contract, document, { item_id }) : accept<never>();
  if (!refiled.ok) return refiled;
  const placed = { ...document, ...refiled.events[0]?.data };
  const itemIds = requirementsOf(contract).flatMap(({ id }) => (standsFor(placed, id) ? id : []));

  const last = review.decision;
  const saysNothingNew = last?.decision === decision && (note === '' || note === last.note);
  if (saysNothingNew && refiled.events.length === 0) return accept();
  if (last && was && was.state !== review.state)
    return refuse('conflict', `${last.by} has ${last.decision} this document since you opened it`);
  if (was && !sameJson(was.item_ids, review.itemIds))
    return refuse(
      'conflict',
      'This document was filed as another item since you opened it. Please look again',
    );

  const { email: by, now: at } = context;
  const data = { documentId: document.id, number, by, at, note, itemIds, waitingSince: review.waitingSince };
  return accept<ContractChange>(...refiled.events, { type: EVENT_OF[decision], data });
}
