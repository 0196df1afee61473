import type { CalendarDate } from '../../calendar/dates.ts';
import { formatDate } from '../../calendar/format.ts';
import type { Amendment } from '../../contracts/amend/amendment.ts';
import { type Contract, closingStepOf } from '../../contracts/contract.ts';
import { type ReadValue, type Scalar, stepIdOf } from '../../contracts/read-values/read-value.ts';
import { formatRead, labelOfRead } from '../../contracts/read-values/wording.ts';
import { dollarsOrNull } from '../../money.ts';
import { compareDate, compareTerm } from './compare-term.ts';

export type Comparison = { label: string } & (
  | { outcome: 'agrees' | 'unmatched' }
  | { outcome: 'differs'; document: string; file: string; amendedOn: CalendarDate | null }
);

function compareField({ field, read }: ReadValue, stored: Scalar | null, amended?: Amendment): Comparison {
  const label = labelOfRead(field);
  if (read === stored) return { label, outcome: 'agrees' };
  const [document, file] = [formatRead(field, read), stored === null ? 'None' : formatRead(field, stored)];
  return { label, outcome: 'differs', document, file, amendedOn: amended?.signedOn ?? null };
}

/** Undefined for what is neither a price nor a date. `own` is the amendment that the document is recorded as. */
export function compareValue(
  contract: Contract,
  value: ReadValue,
  own: Amendment | undefined,
): Comparison | undefined {
  const { field, read } = value;
  if (stepIdOf(field)) return field.endsWith('.due_time') ? undefined : compareTerm(contract, value);
  switch (field) {
    case 'sale_price': {
      const amended = contract.amendments.findLast(
        ({ priceCents }) => priceCents && dollarsOrNull(priceCents.before) === read,
      );
      return compareField(value, dollarsOrNull(contract.salePriceCents), amended);
    }
    case 'earnest_money':
      // Many teams never enter it.
      if (contract.earnestMoneyCents === null) return { label: labelOfRead(field), outcome: 'unmatched' };
      return compareField(value, dollarsOrNull(contract.earnestMoneyCents));
    case 'contract_acceptance_date':
      return compareField(value, contract.acceptanceDate);
    case 'signed_on':
      return own && compareField(value, own.signedOn);
    case 'closing_date': {
      const date = String(read);
      return {
        ...compareDate(contract, closingStepOf(contract), date, formatDate(date)),
        label: labelOfRead(field),
      };
    }
    default:
      return undefined;
  }
}
