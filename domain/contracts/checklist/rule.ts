import type { Financing } from '../../plans/plan.ts';
import { type Side, sidesOverlap } from '../../side.ts';
import type { Contract } from '../contract.ts';

/** The steps that a document can be due by. Built-in plans that have one give it this id, and saved plans inherit it. */
export const DUE_STEPS = [
  'accepted',
  'earnest-money',
  'seller-disclosure',
  'hoa-documents',
  'inspection',
  'appraisal',
  'loan-approval',
  'closing',
] as const;
export type DueStep = (typeof DUE_STEPS)[number];

export const DUE_STEP_LABELS: Record<DueStep, string> = {
  accepted: 'Acceptance',
  'earnest-money': 'Earnest money',
  'seller-disclosure': "Seller's disclosure",
  'hoa-documents': 'HOA documents',
  inspection: 'Inspection',
  appraisal: 'Appraisal',
  'loan-approval': 'Loan approval',
  closing: 'Closing',
};

/** A document that a brokerage requires, and the files that need it. An empty list means any. */
export interface ChecklistRule {
  id: string;
  name: string;
  states: string[];
  sides: Side[];
  financings: Financing[];
  hoa: boolean | null;
  dueStep: DueStep | null;
}

export interface OfficeChecklist {
  /** Rises with each change. It is 0 until the brokerage has a checklist. */
  version: number;
  rules: ChecklistRule[];
}

export const NO_CHECKLIST: OfficeChecklist = { version: 0, rules: [] };

/** Most purchases have an ordinary loan, so a file that does not state its financing counts as one. */
export function appliesTo(rule: ChecklistRule, { property, side, plan }: Contract): boolean {
  const allows = <Value>(values: Value[], matches: (value: Value) => boolean): boolean =>
    values.length === 0 || values.some(matches);
  return (
    allows(rule.states, (state) => state === property.state) &&
    allows(rule.sides, (wanted) => (wanted === 'both' ? side === 'both' : sidesOverlap(wanted, side))) &&
    allows(rule.financings, (financing) => financing === (plan.financing ?? 'loan')) &&
    (rule.hoa === null || rule.hoa === plan.hoa)
  );
}
