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
  walkthrough,
} from '../common-steps.ts';
import type { Plan } from '../plan.ts';

const UNCONFIRMED = { written: true, doubt: 'No source confirmed these days.' };

export const WASHINGTON: Plan = {
  id: 'washington',
  name: 'Washington (Form 21)',
  state: 'WA',
  basis:
    'Form 21, as Washington Realtors explains it, with the holidays of RCW 1.16.050. A period of five days or fewer skips weekends and holidays, a longer one moves off them, and each ends at 9:00 PM.',
  steps: [
    ACCEPTED,
    earnestMoney(['acceptance', 2, 'wa.period']),
    sellerDisclosure(['acceptance', 5, 'wa.period']),
    step(
      'rescission',
      'Right to rescind after the disclosure ends',
      'buyer',
      [{ step: 'seller-disclosure' }, 3, 'wa.period'],
      "The last moment for the buyer to cancel over the seller's disclosure.",
    ),
    loanApplication(['acceptance', 5, 'wa.period'], UNCONFIRMED),
    hoaDocuments(['acceptance', null, 'wa.period']),
    step(
      'repair-request',
      'Inspection period ends',
      'buyer',
      ['acceptance', 10, 'wa.period'],
      'The last moment for the buyer to accept the home, ask for repairs, or cancel.',
      UNCONFIRMED,
    ),
    step(
      'seller-response',
      "Seller's answer to the request",
      'seller',
      [{ step: 'repair-request' }, 3, 'wa.period'],
      'The seller says which repairs they will make.',
    ),
    step(
      'buyer-response',
      "Buyer's reply",
      'buyer',
      [{ step: 'seller-response', capped: true }, 3, 'wa.period'],
      "The buyer takes the seller's answer, or cancels.",
      UNCONFIRMED,
    ),
    step(
      'loan-approval',
      'Financing period ends',
      'buyer',
      ['acceptance', 21, 'wa.period'],
      'The buyer should know by now whether they have their loan.',
      { ...FINANCED, ...UNCONFIRMED },
    ),
    ...disclosureAndSigning(['closing', -2, 'business'], 'not-cash'),
    walkthrough(['closing', -1, 'calendar'], TARGET),
    closing('wa.possession', {
      doubt: 'No source confirmed that a closing on a weekend or a holiday moves, so it stays as written.',
    }),
  ],
};
