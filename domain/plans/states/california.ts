import {
  ACCEPTED,
  closing,
  disclosureAndSigning,
  earnestMoney,
  FINANCED,
  hoaDocuments,
  sellerDisclosure,
  step,
  TARGET,
  walkthrough,
} from '../common-steps.ts';
import type { Plan } from '../plan.ts';

export const CALIFORNIA: Plan = {
  id: 'california',
  name: 'California (RPA)',
  state: 'CA',
  basis:
    "The California Association of Realtors' Residential Purchase Agreement, as brokers' risk advisers explain it, with the holidays of Civil Code 7.1 and Government Code 6700. A last day on a weekend or a holiday moves forward. Lunar New Year and Diwali are known for 2026 and 2027 only, and that Juneteenth counts from 2023 is unconfirmed.",
  steps: [
    ACCEPTED,
    earnestMoney(['acceptance', 3, 'ca.business']),
    step(
      'proof-of-funds',
      'Proof of funds delivered',
      'buyer',
      ['acceptance', 3, 'ca.after'],
      'The buyer shows that they have the money to close.',
    ),
    sellerDisclosure(['acceptance', 7, 'ca.after']),
    step(
      'title',
      'Title report delivered',
      'title',
      ['acceptance', 7, 'ca.after'],
      'The buyer learns who has claims on the property.',
    ),
    hoaDocuments(['acceptance', null, 'ca.after']),
    step(
      'inspection',
      'Investigation contingency ends',
      'buyer',
      ['acceptance', 17, 'ca.after'],
      'The buyer finishes their inspections, and either goes ahead or cancels.',
      { written: true },
    ),
    step(
      'appraisal',
      'Appraisal contingency ends',
      'buyer',
      ['acceptance', 17, 'ca.after'],
      "The buyer accepts the home's appraised value, or cancels.",
      { ...FINANCED, written: true },
    ),
    step(
      'loan-approval',
      'Loan contingency ends',
      'buyer',
      ['acceptance', 17, 'ca.after'],
      'The buyer confirms that they have their loan, or cancels.',
      { ...FINANCED, written: true },
    ),
    ...disclosureAndSigning(['closing', -3, 'business'], 'not-cash'),
    walkthrough(['closing', -5, 'ca.prior'], { ...TARGET, title: 'Final verification of condition opens' }),
    closing('ca.after'),
  ],
};
