import { dollarsOrNull } from '#domain/money.ts';
import type { LoggedContract } from '#projections/reports/logged-contracts.ts';
import type { Logged } from './schemas.ts';

/** In the API's names and units. */
export function toLogged({ file_number, contract: facts, release }: LoggedContract): Logged {
  if (!facts) return { file_number, contract: null, release };
  const { status, sale_price_cents, earnest_money_cents, acceptance_date, ...same } = facts;
  return {
    file_number,
    release,
    contract: {
      ...same,
      contract_status: status,
      sale_price: dollarsOrNull(sale_price_cents),
      earnest_money: dollarsOrNull(earnest_money_cents),
      contract_acceptance_date: acceptance_date,
    },
  };
}
