import {
  IconBellRinging,
  IconChecklist,
  IconDeviceMobile,
  IconHomeCheck,
  IconShieldLock,
  IconUsers,
  type TablerIcon,
} from '@tabler/icons-react';

export interface FeatureCard {
  icon: TablerIcon;
  title: string;
  text: string;
}

/** `delivery` is a sentence on whether this server sends e-mail. */
export const featureCards = (delivery: string): FeatureCard[] => [
  {
    icon: IconChecklist,
    title: 'Task Management',
    text: 'Drop the signed contract, or enter an address and two dates, and get a timeline, counted as your state’s form counts where we know it. Add to-dos, notes and appointments, and tick them off.',
  },
  {
    icon: IconBellRinging,
    title: 'Smart Notifications',
    text: `One reminder a day lists what is overdue or due within 48 hours, and none when nothing is. ${delivery}`,
  },
  {
    icon: IconUsers,
    title: 'Multi-Role Support',
    text: 'Agents and transaction coordinators run the contract, and brokers review it. Buyers and sellers follow along, and never see your internal notes.',
  },
  {
    icon: IconDeviceMobile,
    title: 'Mobile Responsive',
    text: 'The same contract at your desk and in the driveway. Tap a number to call, and keep the app on your home screen.',
  },
  {
    icon: IconShieldLock,
    title: 'Secure & Reliable',
    text: 'Only the people on a contract and its brokers can open it. Every change is recorded with who made it and when, in a history that an auditor can check.',
  },
  {
    icon: IconHomeCheck,
    title: 'Real Estate Focused',
    text: 'Earnest money, inspection, repairs, appraisal, walkthrough, keys. Days are counted in the time zone of the property.',
  },
];

export const BY_ROLE = {
  'Agents and Coordinators': [
    'Today lists what is due on every file, and whom to call.',
    'Introductions and weekly updates are drafted with the dates filled in.',
    'An inspection goes into everyone’s calendar, and follows each change.',
  ],
  Brokers: [
    'Approve or return each document from one queue.',
    'See where a price or a date differs from the file.',
    'Give an auditor the whole office as one signed zip.',
  ],
  'Buyers and Sellers': [
    'One link shows the days to closing and what comes next.',
    'There is no account to make, and no app to install.',
    'You see your own deadlines, documents and appointments.',
  ],
};

/** Each challenge is answered by the entry of SOLUTIONS at the same index. */
export const CHALLENGES = [
  'Deadlines hide in PDFs, calendars and sticky notes.',
  'Clients call and text to ask what happens next.',
  'The closing moves, and other dates are left behind.',
  'Agent and coordinator each keep their own file.',
];

export const SOLUTIONS = [
  'One timeline holds every step and its due date.',
  'Buyers and sellers open a link and see for themselves.',
  'Move the closing, and get new dates to approve.',
  'The whole team works on the same contract.',
];
