import { type PartyRole, sideOf } from '../../contracts/party.ts';
import type { Responsible } from '../../plans/plan.ts';
import type { Side } from '../../side.ts';

const TRADES: Partial<Record<PartyRole, Responsible>> = {
  loan_officer: 'lender',
  title_company: 'title',
  escrow_officer: 'title',
};

const OTHER_SIDE = { buyer: 'seller', seller: 'buyer', both: undefined } as const;

/** Whether a step is up to someone in this role. `side` is the one that the contract's agent represents. */
export function isUpTo(role: PartyRole, side: Side, { responsible }: { responsible: Responsible }): boolean {
  const actsFor = role === 'other_agent' ? OTHER_SIDE[side] : sideOf(role);
  return actsFor ? responsible === actsFor || responsible === 'both' : responsible === TRADES[role];
}

/** Follows "up to". */
export const WHO: Record<Responsible, string> = {
  buyer: 'the buyer',
  seller: 'the seller',
  both: 'the buyer and the seller',
  agent: 'the agent',
  lender: 'the lender',
  title: 'the title company',
};
