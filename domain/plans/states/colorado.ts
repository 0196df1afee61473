import {
  ACCEPTED,
  closing,
  disclosureAndSigning,
  earnestMoney,
  FINANCED,
  hoaDocuments,
  loanApplication,
  sellerDisclosure,
  step,
  TARGET,
  type When,
  walkthrough,
} from '../common-steps.ts';
import type { Plan, PlanStep } from '../plan.ts';

const BASIS =
  "Colorado's Contract to Buy and Sell, as brokerages explain it, with the holidays of C.R.S. 24-11-101. It has no defaults: copy each date from the contract, and leave out those that it leaves blank.";

function steps(rule: 'co.noroll' | 'co.roll'): PlanStep[] {
  const blank: When = ['acceptance', null, rule];
  return [
    ACCEPTED,
    earnestMoney(blank),
    sellerDisclosure(blank),
    loanApplication(blank),
    step(
      'title',
      'Record title deadline',
      'title',
      blank,
      'The buyer learns who has claims on the property.',
    ),
    hoaDocuments(blank),
    step(
      'repair-request',
      'Inspection objection deadline',
      'buyer',
      blank,
      'The last day for the buyer to object to what the inspections found.',
    ),
    step(
      'buyer-response',
      'Inspection resolution deadline',
      'both',
      blank,
      "The last day to settle the buyer's objections.",
    ),
    step('appraisal', 'Appraisal deadline', 'lender', blank, "The appraiser's report comes in.", FINANCED),
    step(
      'loan-approval',
      'Loan availability deadline',
      'buyer',
      blank,
      'The last day for the buyer to cancel because they cannot get the loan.',
      FINANCED,
    ),
    ...disclosureAndSigning(['closing', 0, 'calendar'], 'not-cash'),
    walkthrough(['closing', -1, 'calendar'], TARGET),
    closing(rule),
  ];
}

export const COLORADO: Plan = {
  id: 'colorado',
  name: 'Colorado (CBS)',
  state: 'CO',
  basis: `${BASIS} Use this plan unless the box that extends deadlines past weekends and holidays is ticked.`,
  steps: steps('co.noroll'),
};

export const COLORADO_EXTENDED: Plan = {
  id: 'colorado-extended',
  name: 'Colorado (CBS), deadlines extend',
  state: 'CO',
  basis: `${BASIS} Use this plan when the box that extends deadlines past weekends and holidays is ticked.`,
  steps: steps('co.roll'),
};
