import { AGENT, type DemoUser, SECOND_AGENT, user } from './office.ts';

// Every person and company here is made up.

export const BROKERAGE_NAME = 'Sample Desert Realty';

export const BROKER = user('Agent (a broker)', 'Renée Castellanos', 'broker', '0106');
const VETERAN = user('Agent', 'Hollis Nakai', 'hollis.nakai', '0107');
export const NEWCOMER = user('Agent', 'Yasmin Farouk', 'yasmin.farouk', '0108');
export const FORMER_AGENT = user('Agent', 'Grant Ellery', 'grant.ellery', '0109');
export const INVITED_EMAIL = 'wes.tamura@example.com';

export const FOUNDED_DAYS_AGO = 765;
export const LEFT_DAYS_AGO = 9;

export interface Career {
  agent: DemoUser;
  joinedDaysAgo: number;
  /** The acceptance of their latest deal here, and the usual days between two. */
  lastDealDaysAgo: number;
  pace: number;
  usualPrice: number;
}

export const CAREERS: Career[] = [
  { agent: AGENT, joinedDaysAgo: 760, lastDealDaysAgo: 105, pace: 38, usualPrice: 560_000 },
  { agent: SECOND_AGENT, joinedDaysAgo: 755, lastDealDaysAgo: 90, pace: 45, usualPrice: 390_000 },
  { agent: VETERAN, joinedDaysAgo: 750, lastDealDaysAgo: 7, pace: 24, usualPrice: 720_000 },
  { agent: NEWCOMER, joinedDaysAgo: 340, lastDealDaysAgo: 13, pace: 27, usualPrice: 340_000 },
  { agent: FORMER_AGENT, joinedDaysAgo: 745, lastDealDaysAgo: 16, pace: 44, usualPrice: 455_000 },
];
