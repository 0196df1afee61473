import type { Template } from './template.ts';

/** What **Invite** sends. It suits any role, on either side. */
export const INVITATION = 'invitation';

const paragraphs = (...all: string[]): string => all.join('\n\n');

/**
 * They use no field that a usual contract leaves empty, and no price or deposit, which would make a forged request
 * for money believable. They never call a list complete, since a deadline may still be waiting for its date.
 */
export const BUILT_IN_TEMPLATES: readonly Template[] = [
  {
    id: 'buyer-introduction',
    name: 'Buyer introduction',
    to: ['buyers'],
    subject: '{{address}}: your dates from here to closing',
    body: paragraphs(
      '{{greeting}}',
      'Congratulations on your accepted offer for {{full_address}}. Closing is set for {{closing_date}}, and we will keep you on track until then.',
      'These are the deadlines on our calendar so far. Missing one of yours can put your deposit at risk, so please tell us early if any looks hard to meet.',
      '{{deadlines}}',
      'Your own page has the timeline, your documents and whom to call. It needs no password, and stays up to date.',
      '{{link}}',
      'If you have a loan, please talk to your lender before you open new credit, make a large purchase or change jobs.',
      'Reply to this e-mail with any question.',
    ),
  },
  {
    id: 'seller-introduction',
    name: 'Seller introduction',
    to: ['sellers'],
    subject: '{{address}}: your dates from here to closing',
    body: paragraphs(
      '{{greeting}}',
      'Congratulations: {{full_address}} is under contract. Closing is set for {{closing_date}}, and we will keep you on track until then.',
      'These are the deadlines on our calendar so far. Many are up to the buyer, and we watch those for you.',
      '{{deadlines}}',
      'Your own page has the timeline, your documents and whom to call. It needs no password, and stays up to date.',
      '{{link}}',
      'Please keep the utilities and your insurance on until closing, and expect visits from an inspector and perhaps an appraiser.',
      'Reply to this e-mail with any question.',
    ),
  },
  {
    id: 'agent-introduction',
    name: 'Introduction to the other agent',
    to: ['other_agent'],
    subject: '{{address}}: please confirm our dates',
    body: paragraphs(
      '{{greeting}}',
      'We look forward to working with you on {{full_address}}. These are the deadlines on our calendar so far:',
      '{{deadlines}}',
      'Please reply if one is missing or you count it differently, so that both sides work from one calendar. The page below follows every change.',
      '{{link}}',
      'Who is who:',
      '{{people}}',
    ),
  },
  {
    id: 'lender-introduction',
    name: 'Introduction to the lender',
    to: ['lender'],
    subject: '{{address}}: under contract, closing {{closing_date}}',
    body: paragraphs(
      '{{greeting}}',
      'The contract for {{full_address}} was accepted on {{contract_acceptance_date}}, and closing is set for {{closing_date}}.',
      'These are the deadlines on our calendar so far:',
      '{{deadlines}}',
      'Please tell us when the appraisal is ordered, and as soon as any date looks tight. The page below follows every change.',
      '{{link}}',
      'Who is who:',
      '{{people}}',
    ),
  },
  {
    id: 'title-introduction',
    name: 'Introduction to title and escrow',
    to: ['title'],
    subject: '{{address}}: new contract, closing {{closing_date}}',
    body: paragraphs(
      '{{greeting}}',
      'The contract for {{full_address}} was accepted on {{contract_acceptance_date}}, and closing is set for {{closing_date}}.',
      'Please send us your file number, the receipt for the earnest money once you have it, and the title commitment when it is ready. These are the deadlines on our calendar so far:',
      '{{deadlines}}',
      'The page below follows every change.',
      '{{link}}',
      'Who is who:',
      '{{people}}',
    ),
  },
  {
    id: INVITATION,
    name: 'Invitation',
    to: [],
    subject: '{{address}}: your link to the closing timeline',
    body: paragraphs(
      '{{greeting}}',
      'You are named on the contract for {{full_address}}. The page below shows its dates, what comes next and whom to call. You need no account and no password.',
      '{{link}}',
    ),
  },
  {
    id: 'earnest-money-reminder',
    name: 'Earnest money reminder',
    to: ['buyers'],
    subject: '{{address}}: your earnest money is due',
    body: paragraphs(
      '{{greeting}}',
      'Your earnest money is due on {{due.earnest-money}}. A late deposit can put the contract at risk.',
      'Call the company that will hold it, on a number you already know, to ask how to deliver it. We never send payment instructions by e-mail.',
      'If you have already delivered it, please reply to let us know.',
    ),
  },
  {
    id: 'status-request',
    name: 'Status request',
    to: ['responsible'],
    subject: '{{address}}: where does “{{step_title}}” stand?',
    body: paragraphs(
      '{{greeting}}',
      'Could you tell us where “{{step_title}}” stands for {{full_address}}? Our date for it is {{step_due}}.',
      'If it is done, or if you need anything from us, a one-line reply is plenty. Thank you.',
    ),
  },
  {
    id: 'step-completed',
    name: 'Step completed',
    to: ['clients'],
    subject: '{{address}}: one more step is done',
    body: paragraphs(
      '{{greeting}}',
      'We have ticked off another step: “{{step_title}}”. Here is what comes next:',
      '{{next_steps}}',
      '{{link}}',
    ),
  },
  {
    id: 'weekly-update',
    name: 'Weekly update',
    to: ['clients'],
    subject: '{{address}}: your weekly update',
    body: paragraphs(
      '{{greeting}}',
      'Here is where {{address}} stands. Closing is set for {{closing_date}}.',
      'Done in the past week:',
      '{{done_this_week}}',
      'Next to do:',
      '{{next_steps}}',
      '{{link}}',
      'Reply to this e-mail with any question.',
    ),
  },
  {
    id: 'closing-week',
    name: 'Closing week',
    to: ['clients'],
    subject: '{{address}}: closing is {{closing_date}}',
    body: paragraphs(
      '{{greeting}}',
      'Closing is nearly here: {{closing_date}}. This is what remains:',
      '{{next_steps}}',
      'Please bring a government photo ID to your signing, and arrange for the utilities to change hands on the day of possession.',
      'This is the week when criminals send false payment instructions. Before you send money or give out your bank details, call the closing company on a number you already know.',
      '{{link}}',
    ),
  },
  {
    id: 'cancellation',
    name: 'Cancellation',
    to: ['clients', 'other_agent', 'lender', 'title'],
    subject: '{{address}}: the contract is cancelled',
    body: paragraphs(
      '{{greeting}}',
      'The contract for {{full_address}} was cancelled on {{cancelled_on}}. Its remaining dates no longer apply.',
      'We will be in touch about anything that is left to sign or to settle. Thank you for all that you put into it.',
    ),
  },
  {
    id: 'congratulations',
    name: 'Congratulations',
    to: ['clients'],
    subject: 'Congratulations: {{address}} has closed',
    body: paragraphs(
      '{{greeting}}',
      'The sale of {{full_address}} closed on {{closed_on}}. Congratulations, and thank you for trusting us with it.',
      'Please keep your closing statement somewhere safe, since you will want it at tax time. If anything comes up, we are only a reply away.',
    ),
  },
];
