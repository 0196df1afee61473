import { formatDate } from '../calendar/format.ts';
import { requirementsOf } from '../contracts/checklist/requirements.ts';
import type { Contract } from '../contracts/contract.ts';
import { type Document, formatSize, nameOfDocument } from '../contracts/document.ts';
import type { DocumentEvent, Upload } from '../contracts/document-events.ts';
import { reviewStateOf } from '../contracts/review.ts';
import { formatValue, listed, quoted } from './change-wording.ts';
import type { Change } from './entry.ts';

function documentOf({ documents }: Contract, documentId: string): Document {
  const document = documents.find(({ id }) => id === documentId);
  if (!document) throw new Error(`The contract has no document ${documentId}.`);
  return document;
}

function placeOf({ steps, amendments }: Contract, { stepId, amendmentId }: Document): string {
  const step = steps.find(({ id }) => id === stepId);
  if (step) return `the step ${quoted(step.title)}`;
  const amendment = amendments.find(({ id }) => id === amendmentId);
  return amendment ? `the amendment signed ${formatDate(amendment.signedOn)}` : 'the contract';
}

const itemOf = (contract: Contract, { itemId }: Document): string | undefined =>
  requirementsOf(contract).find(({ id }) => id === itemId)?.name;

const audienceOf = ({ audience }: Document): string => `${formatValue('audience', audience)}`.toLowerCase();

const fileOf = ({ name, size, sha256 }: Upload): string =>
  `${quoted(name)} (${formatSize(size)}, SHA-256 ${sha256})`;

interface Told {
  kind: 'document';
  sentence: string;
  why?: string;
  changes: Change[];
}

/** The changes name the document's step, so that the step's own history has them. */
function tellEvent({ type, data }: DocumentEvent, before: Contract, after: Contract): Told {
  const kind = 'document';
  const document = documentOf(after, data.documentId);
  const index = after.steps.findIndex(({ id }) => id === document.stepId);
  const step = after.steps[index];
  const item = itemOf(after, document);
  const change = (field: string, from: string | null, to: string | null): Change[] =>
    from === to
      ? []
      : [
          {
            field: `document.${field}`,
            before: from,
            after: to,
            ...(step && { step: index + 1, step_id: step.id, title: step.title }),
          },
        ];

  switch (type) {
    case 'DocumentAdded':
      return {
        kind,
        sentence: `Added the document ${fileOf(data.upload)} to ${placeOf(after, document)}${item ? ` as ${quoted(item)}` : ''}, for ${audienceOf(document)}.`,
        changes: change('sha256', null, data.upload.sha256),
      };
    case 'DocumentVersionAdded':
      return {
        kind,
        sentence: `Added version ${data.upload.number} of ${quoted(nameOfDocument(documentOf(before, document.id)))}: ${fileOf(data.upload)}.`,
        changes: change('sha256', null, data.upload.sha256),
      };
    case 'DocumentRefiled': {
      const old = documentOf(before, document.id);
      const [from, to] = [placeOf(before, old), placeOf(after, document)];
      const effects = [
        ...(old.audience === document.audience
          ? []
          : [`changed who sees it from ${audienceOf(old)} to ${audienceOf(document)}`]),
        ...('stepId' in data || 'amendmentId' in data ? [`moved it from ${from} to ${to}`] : []),
        ...('itemId' in data ? [item ? `filed it as ${quoted(item)}` : 'took it off the checklist'] : []),
      ];
      return {
        kind,
        sentence: `On the document ${quoted(nameOfDocument(document))}, ${listed(effects)}.`,
        changes: [...change('audience', old.audience, document.audience), ...change('place', from, to)],
      };
    }
    case 'DocumentWithdrawn': {
      const version = document.versions[data.number - 1];
      if (!version) throw new Error(`The document ${document.id} has no version ${data.number}.`);
      return {
        kind,
        sentence: `Withdrew version ${data.number} of ${fileOf(version)}.`,
        why: data.reason,
        changes: change('sha256', version.sha256, null),
      };
    }
  }
}

export function tellDocument(event: DocumentEvent, before: Contract, after: Contract): Told {
  const told = tellEvent(event, before, after);
  const review = { field: 'filing.review_state', before: reviewStateOf(before), after: reviewStateOf(after) };
  if (review.before === review.after) return told;
  return {
    ...told,
    sentence: `${told.sentence} The contract needs a new review.`,
    changes: [...told.changes, review],
  };
}
