import type { Anchor, Plan, PlanStep, StepRole } from './plan.ts';

function step(id: string, title: string, anchor: Anchor, days: number, role: StepRole = 'task'): PlanStep {
  return { id, title, role, timing: { anchor, days }, audience: 'everyone' };
}

/** The titles keep the spelling that offices know them by. */
export const DEFAULT_PLAN: Plan = {
  id: 'default',
  name: 'Standard 13 steps',
  steps: [
    step('accepted', 'Contract Accepted', 'acceptance', 0, 'acceptance'),
    step('earnest-money', 'Open Escrow File - Earnest money deposited', 'acceptance', 1),
    step('inspection-scheduled', 'Inspection Scheduled', 'acceptance', 2),
    step('inspection', 'Inspection Completed', 'acceptance', 10),
    step('repair-request', 'Repairs request (BINSR) sent to Listing agent', 'acceptance', 10),
    step(
      'seller-response',
      'Repairs request (BINSR) seller response received',
      { step: 'repair-request' },
      5,
    ),
    step('buyer-response', 'Buyer Response to Seller BINSR Response', { step: 'seller-response' }, 5),
    step('appraisal-ordered', 'Apprisal Ordered', { step: 'buyer-response' }, 1),
    step('appraisal', 'Apprisal Completed', { step: 'appraisal-ordered' }, 5),
    step('loan-approval', 'Final Loan Approval & Loan Docs to title', 'closing', -3),
    step('walkthrough', 'Final Walkthrough & Utilities Transferred', 'closing', -3),
    step('closing', 'Recording Confirmation - release keys to buyer', 'closing', 0, 'closing'),
    step('review', 'Request a review', 'closing', 0, 'with-closing'),
  ],
};
