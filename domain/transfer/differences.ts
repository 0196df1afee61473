import type { CalendarDate } from '../calendar/dates.ts';
import { formatDate } from '../calendar/format.ts';
import { type Contract, type ContractStatus, closingDateOf, saleClosedOn } from '../contracts/contract.ts';
import type { Step } from '../contracts/step.ts';

export interface DealDates {
  acceptance: CalendarDate;
  closing: CalendarDate;
  status: ContractStatus;
  deadlines: readonly Pick<Step, 'title' | 'dueDate'>[];
}

export const datesOf = (contract: Contract, deadlines: readonly Step[]): DealDates => ({
  acceptance: contract.acceptanceDate,
  closing: closingDateOf(contract),
  status: saleClosedOn(contract) ? 'Closed' : contract.status,
  deadlines: deadlines.map(({ title, dueDate }) => ({ title, dueDate })),
});

/** How a row differs from the deal that it duplicates. `there` is "on the contract" or "in row 4". */
export function differences(row: DealDates, twin: DealDates, there: string, statesStatus: boolean): string[] {
  const dates: [label: string, ours: CalendarDate, theirs: CalendarDate | undefined][] = [
    ['Acceptance date', row.acceptance, twin.acceptance],
    ['Closing date', row.closing, twin.closing],
  ];
  if (twin.status === 'Pending')
    for (const { title, dueDate } of row.deadlines)
      dates.push([title, dueDate, twin.deadlines.find((step) => step.title === title)?.dueDate]);
  const said = dates
    .filter(([, ours, theirs]) => ours !== theirs)
    .map(([label, ours, theirs]) => [label, formatDate(ours), theirs ? formatDate(theirs) : 'missing']);
  if (statesStatus && row.status !== twin.status) said.push(['Status', row.status, twin.status]);
  return said.map(([label, ours, theirs]) => `${label} differs: ${ours} in this row, but ${theirs} ${there}`);
}
