import { formatDate } from '#domain/calendar/format.ts';
import { closingDateOf } from '#domain/contracts/contract.ts';
import { datesNeeded } from '#domain/contracts/dates-needed.ts';
import type { Imported } from '#domain/transfer/import-contract.ts';
import type { Twin } from './known-deals.ts';
import type { ImportRow } from './schemas.ts';

const TITLES_NAMED = 3;

function leftOpenNote(steps: readonly { title: string }[]): string {
  const more = steps.length - TITLES_NAMED;
  const titles = steps.slice(0, TITLES_NAMED).map(({ title }) => title);
  return `Not marked as done, since the row may give a later day: ${[...titles, ...(more > 0 ? [`and ${more} more`] : [])].join('; ')}`;
}

/** Describes how a row is imported, for the user to check. `rival` is another open deal on the property. */
export function describeRow(row: ImportRow, imported: Imported, rival?: Twin): void {
  const { contract, dated, unusable, added, leftOpen } = imported;
  const closing = closingDateOf(contract);
  const isOpen = contract.status === 'Pending';
  const remarks = [
    closing !== row.contract.closing_date && `The plan's rule moves the closing to ${formatDate(closing)}`,
    contract.status === 'Closed' &&
      !row.contract.contract_status &&
      'It comes in as closed, since every step is before today',
    imported.keptPrivate && 'It ended before the agent joined the brokerage, so it stays private',
    contract.archive !== null && 'It comes in as deleted, as its row says',
    contract.cancellation?.cancelledOn === null && 'The day that it was cancelled stays unknown',
    isOpen &&
      rival?.dates &&
      `It may be a duplicate: this property has another open deal, accepted ${formatDate(rival.dates.acceptance)} ${rival.there}`,
    ...unusable.map((reason) => `${reason}. It is kept as an internal note`),
    ...dated.flatMap(({ title, dueDate, explanation, pinned }) => [
      isOpen &&
        pinned &&
        explanation !== null &&
        `${title}: the plan's rule moves it to ${formatDate(dueDate)}`,
      isOpen &&
        dueDate > closing &&
        !/possess|occupan/i.test(title) &&
        `${title}: ${formatDate(dueDate)} is after the closing`,
    ]),
    ...added.map((title) => isOpen && `“${title}” matches no step of the plan, so it becomes an extra step`),
    isOpen && leftOpen.length > 0 && leftOpenNote(leftOpen),
  ];
  row.notes.push(...remarks.filter((remark) => typeof remark === 'string'));
  Object.assign(row, {
    outcome: 'ready',
    status: contract.status,
    plan: contract.plan.id,
    plan_name: contract.plan.name,
    deadlines: dated.map(({ id, title, dueDate }) => ({ step_id: id, title, due_date: dueDate })),
    dates_needed: datesNeeded(contract).length,
  } satisfies Partial<ImportRow>);
}
