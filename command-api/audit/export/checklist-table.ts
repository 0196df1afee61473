import { checklistOf, ITEM_STATE_LABELS } from '#domain/contracts/checklist/checklist.ts';
import type { DocumentReview } from '#domain/contracts/checklist/document-review.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { archiveNames } from '#domain/documents/archive-names.ts';
import { toCsv } from '../../http/csv.ts';

export type ChecklistRow = (string | null)[];

const LABELS = { ...ITEM_STATE_LABELS, replaced: 'Returned, and replaced' };

/** A row for each current document, and for each item that is missing or waived. */
export function checklistRows(contract: Contract, folder: string): ChecklistRow[] {
  const { items, reviews } = checklistOf(contract);
  const names = archiveNames(contract.documents);
  const number = contract.filing?.fileNumber ?? null;
  function documentRow(item: string | null, { version, state, decision }: DocumentReview): ChecklistRow {
    const path = `${folder}/documents/${names.find((each) => each.version === version)?.name}`;
    return [
      number,
      item,
      LABELS[state],
      path,
      decision?.by ?? null,
      decision?.at ?? null,
      decision?.note ?? null,
    ];
  }
  return [
    ...items.flatMap(({ name, state, ruling, reviews: own }) => [
      ...(state === 'missing' || state === 'waived'
        ? [
            [
              number,
              name,
              LABELS[state],
              null,
              ruling?.by ?? null,
              ruling?.at ?? null,
              ruling?.reason ?? null,
            ],
          ]
        : []),
      ...own.map((review) => documentRow(name, review)),
    ]),
    ...reviews.filter(({ itemIds }) => itemIds.length === 0).map((review) => documentRow(null, review)),
  ];
}

export const checklistTable = (rows: readonly ChecklistRow[]): string =>
  toCsv([
    ['File number', 'Checklist item', 'State', 'Document', 'Broker', 'When (UTC)', 'Note or reason'],
    ...rows,
  ]);
