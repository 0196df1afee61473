import type { ReactNode } from 'react';
import { formatDate } from '#domain/calendar/format.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { formatDollars } from '#domain/money.ts';
import { FINANCING_LABELS } from '#domain/plans/plan.ts';
import { SIDE_LABELS } from '#domain/side.ts';
import classes from './desk.module.css';

type Term = [label: string, value: string | null];

function Terms({ title, terms }: { title: string; terms: Term[] }): ReactNode {
  if (terms.length === 0) return null;
  return (
    <div>
      <h3>{title}</h3>
      <dl className={classes.terms}>
        {terms.map(([label, value], index) => (
          <div key={`${index}`}>
            <dt>{label}</dt>
            <dd>{value || 'None'}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

const dollars = (amount: number | null): string | null => (amount === null ? null : formatDollars(amount));
const names = (...each: (string | null)[]): string => each.filter(Boolean).join(', ');

/** What the file says, for a broker to hold a document against. */
export function FileTerms({ contract }: { contract: ContractRecord }): ReactNode {
  const { steps, amendments, financing } = contract;
  const deadlines = steps.filter(
    ({ kind, role, status }) =>
      kind === 'deadline' && role !== 'acceptance' && role !== 'closing' && status !== 'Not required',
  );
  return (
    <>
      <Terms
        title="The File's Terms"
        terms={[
          ['Price', dollars(contract.sale_price)],
          ['Earnest money', dollars(contract.earnest_money)],
          ['Accepted', formatDate(contract.contract_acceptance_date)],
          ['Closing', formatDate(contract.closing_date)],
          ['Buyers', names(contract.buyer_name, contract.co_buyer_name)],
          ['Sellers', names(contract.seller_name, contract.co_seller_name)],
          ['Our side', SIDE_LABELS[contract.side]],
          ['Financing', financing ? FINANCING_LABELS[financing] : 'Not stated'],
          ['HOA', contract.hoa ? 'Yes' : 'No'],
          ['Amendments', names(...amendments.map(({ signed_on }) => formatDate(signed_on)))],
        ]}
      />
      <Terms
        title="Deadlines"
        terms={deadlines.map(({ title, due_date }) => [title, formatDate(due_date)])}
      />
    </>
  );
}
