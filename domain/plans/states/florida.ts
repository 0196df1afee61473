import {
  ACCEPTED,
  closing,
  disclosureAndSigning,
  earnestMoney,
  FINANCED,
  hoaDocuments,
  loanApplication,
  step,
  walkthrough,
} from '../common-steps.ts';
import type { Plan } from '../plan.ts';

const TITLE = 'The buyer learns who has claims on the property.';

export const FLORIDA: Plan = {
  id: 'florida',
  name: 'Florida (FR/BAR)',
  state: 'FL',
  basis:
    'The Florida Realtors and Florida Bar contract, as the association and law firms explain it. Every day counts, and a last day moves off a weekend or a federal holiday.',
  steps: [
    ACCEPTED,
    earnestMoney(['acceptance', 3, 'fl.after'], { written: true }),
    loanApplication(['acceptance', 5, 'fl.after']),
    hoaDocuments(['acceptance', null, 'fl.after']),
    step(
      'additional-deposit',
      'Additional deposit made',
      'buyer',
      ['acceptance', 10, 'fl.after'],
      'The buyer pays the second deposit. Call to confirm any wiring instructions first.',
      { written: true },
    ),
    step(
      'inspection',
      'Inspection period ends',
      'buyer',
      ['acceptance', 15, 'fl.after'],
      "The buyer's last day to act on what the inspections found.",
      { written: true },
    ),
    step(
      'loan-approval',
      'Loan approval period ends',
      'buyer',
      ['acceptance', 30, 'fl.after'],
      'The buyer tells the seller whether they have their loan.',
      { ...FINANCED, written: true },
    ),
    step('title', 'Title evidence delivered', 'title', ['closing', -15, 'fl.prior'], TITLE, FINANCED),
    step('title-cash', 'Title evidence delivered', 'title', ['closing', -5, 'fl.prior'], TITLE, {
      only: 'cash',
    }),
    step(
      'survey',
      'Survey done',
      'buyer',
      ['closing', -5, 'fl.prior'],
      "A surveyor maps the property's boundaries.",
    ),
    ...disclosureAndSigning(['closing', 0, 'calendar'], 'not-cash'),
    walkthrough(['closing', -1, 'fl.prior']),
    closing('fl.after'),
  ],
};
