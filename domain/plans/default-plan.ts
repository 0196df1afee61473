import {
  ACCEPTED,
  closing,
  disclosureAndSigning,
  earnestMoney,
  FINANCED,
  hoaDocuments,
  step,
  TARGET,
  walkthrough,
} from './common-steps.ts';
import type { Plan } from './plan.ts';
import { withMessages } from './plan-message.ts';

/** The titles keep the spelling that offices know them by. */
export const DEFAULT_PLAN: Plan = withMessages({
  id: 'default',
  name: 'Standard 13 steps',
  state: null,
  basis:
    'A general checklist, modelled on a financed Arizona purchase. Every day counts, and no date moves for a weekend or a holiday.',
  steps: [
    ACCEPTED,
    earnestMoney(['acceptance', 1, 'calendar'], { title: 'Open Escrow File - Earnest money deposited' }),
    step(
      'inspection-scheduled',
      'Inspection Scheduled',
      'buyer',
      ['acceptance', 2, 'calendar'],
      'The buyer books a home inspector.',
      TARGET,
    ),
    hoaDocuments(['acceptance', 10, 'calendar'], TARGET),
    step(
      'inspection',
      'Inspection Completed',
      'buyer',
      ['acceptance', 10, 'calendar'],
      'The inspector visits and reports on the home.',
    ),
    step(
      'repair-request',
      'Repairs request (BINSR) sent to Listing agent',
      'buyer',
      ['acceptance', 10, 'calendar'],
      'The buyer accepts the home, asks for repairs, or cancels.',
    ),
    step(
      'seller-response',
      'Repairs request (BINSR) seller response received',
      'seller',
      [{ step: 'repair-request' }, 5, 'calendar'],
      'The seller says which repairs they will make.',
    ),
    step(
      'buyer-response',
      'Buyer Response to Seller BINSR Response',
      'buyer',
      [{ step: 'seller-response', capped: true }, 5, 'calendar'],
      "The buyer takes the seller's answer, or cancels.",
    ),
    step(
      'appraisal-ordered',
      'Apprisal Ordered',
      'lender',
      [{ step: 'buyer-response' }, 1, 'calendar'],
      'The lender asks an appraiser what the home is worth.',
      { ...TARGET, ...FINANCED },
    ),
    step(
      'appraisal',
      'Apprisal Completed',
      'lender',
      [{ step: 'appraisal-ordered' }, 5, 'calendar'],
      "The appraiser's report comes in.",
      { ...TARGET, ...FINANCED },
    ),
    step(
      'loan-approval',
      'Final Loan Approval & Loan Docs to title',
      'lender',
      ['closing', -3, 'calendar'],
      'The lender approves the loan and sends its papers to the title company.',
      FINANCED,
    ),
    ...disclosureAndSigning(['closing', -3, 'calendar'], 'loan'),
    walkthrough(['closing', -3, 'calendar'], {
      ...TARGET,
      title: 'Final Walkthrough & Utilities Transferred',
    }),
    closing('calendar', { title: 'Recording Confirmation - release keys to buyer' }),
    step('review', 'Request a review', 'agent', ['closing', 0, 'calendar'], 'The agent asks how it went.', {
      ...TARGET,
      role: 'with-closing',
    }),
  ],
});
