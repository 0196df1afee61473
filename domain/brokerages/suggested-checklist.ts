import type { ChecklistRule, DueStep } from '../contracts/checklist/rule.ts';

/** The contract that a file was read from is filed as this item, if the checklist has it. */
export const PURCHASE_CONTRACT = 'purchase-contract';

type Conditions = Partial<Pick<ChecklistRule, 'sides' | 'financings' | 'hoa'>>;

function rule(id: string, name: string, dueStep: DueStep, only: Conditions = {}): ChecklistRule {
  return { id, name, states: [], sides: [], financings: [], hoa: null, dueStep, ...only };
}

/** What most offices keep in a file. It is a place to start, and no state's legal list. */
export const SUGGESTED_CHECKLIST: ChecklistRule[] = [
  rule(PURCHASE_CONTRACT, 'Purchase contract', 'accepted'),
  rule('agency-disclosure', 'Agency disclosure', 'accepted'),
  rule('buyer-agreement', 'Buyer representation agreement', 'accepted', { sides: ['buyer'] }),
  rule('listing-agreement', 'Listing agreement', 'accepted', { sides: ['seller'] }),
  rule('both-sides-consent', 'Consent to represent both sides', 'accepted', { sides: ['both'] }),
  rule('pre-approval', 'Pre-approval letter', 'accepted', { financings: ['loan', 'fha', 'va'] }),
  rule('proof-of-funds', 'Proof of funds', 'accepted', { financings: ['cash'] }),
  rule('amendatory-clause', 'FHA or VA amendatory clause', 'accepted', { financings: ['fha', 'va'] }),
  rule('lead-paint', 'Lead-based paint disclosure, if built before 1978', 'accepted'),
  rule('earnest-money-receipt', 'Earnest money receipt', 'earnest-money'),
  rule('seller-disclosure', "Seller's disclosure", 'seller-disclosure'),
  rule('hoa-receipt', 'Receipt for the HOA documents', 'hoa-documents', { hoa: true }),
  rule('inspection-report', 'Inspection report or waiver', 'inspection', { sides: ['buyer'] }),
  rule('settlement-statement', 'Settlement statement', 'closing'),
];
