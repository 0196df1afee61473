import type { Brokerage, BrokerageEvent } from '../../brokerages/brokerage.ts';
import { NOT_ITS_BROKER } from '../../brokerages/membership.ts';
import { formatDate } from '../../calendar/format.ts';
import type { Contract } from '../../contracts/contract.ts';
import { accept, type Decision } from '../../decision.ts';
import { factsOf } from '../../reports/facts.ts';
import type { Period } from '../../reports/figures.ts';
import { isBrokerOf } from '../../teams/roster.ts';

/** One event records the whole export. An event on each file would add to every history at every download. */
export function exportOffice(
  brokerage: Brokerage | null,
  { from, to }: Period,
  email: string,
): Decision<BrokerageEvent> {
  if (!isBrokerOf(brokerage, email)) return NOT_ITS_BROKER;
  return accept({ type: 'OfficeExported', data: { from: from ?? null, to: to ?? null } });
}

/** A file is open from acceptance until it closes or is cancelled. Deleting it does not hide it from an auditor. */
export function wasOpenIn(contract: Contract, { from, to }: Period): boolean {
  const { acceptance_date, cancellation_counts_on, closed_on } = factsOf(contract);
  const endedOn = cancellation_counts_on ?? closed_on;
  return (!to || acceptance_date <= to) && (!from || !endedOn || endedOn >= from);
}

/** Which files an export holds, to follow "holds". */
export function describeFiles({ from, to }: { [End in keyof Period]: Period[End] | null }): string {
  if (!from && !to) return 'every file of the office';
  const limits = [from && `from ${formatDate(from)}`, to && `through ${formatDate(to)}`];
  return `the files that were open at any time ${limits.filter(Boolean).join(' ')}`;
}
