import { createHash } from 'node:crypto';
import type { Cancellation } from '#domain/contracts/cancellation.ts';
import { CAREERS, type Career, FORMER_AGENT } from './brokerage-people.ts';
import type { DemoUser } from './office.ts';

/** Returns a number in [0, 1) that depends only on the question, so that every demo is the same. */
export type Dice = (question: string) => number;

const diceFor =
  (seed: string): Dice =>
  (question) =>
    createHash('sha256').update(`${seed} ${question}`).digest().readUInt32BE() / 2 ** 32;

export const between = (roll: number, low: number, high: number): number =>
  low + Math.floor(roll * (high - low + 1));

export function pick<const Items extends readonly [unknown, ...unknown[]]>(
  roll: number,
  items: Items,
): Items[number] {
  return items[Math.floor(roll * items.length)] ?? items[0];
}

export interface Story {
  agent: DemoUser;
  acceptedDaysAgo: number;
  escrowDays: number;
  fields: Record<string, string | number> & { sale_price: number };
  /** Each happens so many days after acceptance. */
  amendment: { day: number; closingDaysLater: number; price?: number; reason: string } | undefined;
  cancellation: ({ day: number } & Omit<Cancellation, 'cancelledOn'>) | undefined;
  /** What became of it apart from its steps. */
  twist?: 'deleted' | 'reassigned' | 'released';
  dice: Dice;
}

const STREETS = [
  'Sample',
  'Example',
  'Placeholder',
  'Specimen',
  'Mockup',
  'Fictional',
  'Notional',
  'Invented',
] as const;
const TOWNS = [
  ['Phoenix', '85016'],
  ['Phoenix', '85044'],
  ['Tempe', '85283'],
  ['Mesa', '85205'],
  ['Chandler', '85226'],
  ['Scottsdale', '85251'],
  ['Gilbert', '85234'],
] as const;
const GIVEN = [
  'Alma',
  'Bjørn',
  'Carmen',
  'Dev',
  'Erin',
  'Felix',
  'Gita',
  'Hugo',
  'Inés',
  'Jamal',
  'Kim',
  'Lena',
] as const;
const FAMILY = [
  'Acosta',
  'Brandt',
  'Chee',
  'Dvořák',
  'Eze',
  'Flynn',
  'Gupta',
  'Hale',
  'Ito',
  'Nguyễn',
  'Park',
] as const;

const DELAYS = [
  'The lender needs more time to clear its conditions.',
  'The appraisal came in late.',
  'The roof repair has to be finished before closing.',
  "The sale of the buyer's own home was put back.",
] as const;

const FALL_THROUGHS = [
  { day: 9, reason: 'inspection', details: 'The inspector found a cracked slab.', earnestMoney: 'buyer' },
  { day: 10, reason: 'inspection', details: 'The sewer line has to be replaced.', earnestMoney: 'buyer' },
  { day: 18, reason: 'inspection', details: 'The seller would make no repairs.', earnestMoney: 'buyer' },
  { day: 26, reason: 'financing', details: 'The loan was denied.', earnestMoney: 'buyer' },
  { day: 24, reason: 'financing', details: 'The buyer changed jobs.', earnestMoney: 'buyer' },
  {
    day: 27,
    reason: 'appraisal',
    details: 'It appraised low, and neither side would move.',
    earnestMoney: 'buyer',
  },
  {
    day: 22,
    reason: 'buyer',
    details: 'The buyer withdrew after the inspection period.',
    earnestMoney: 'seller',
  },
  { day: 14, reason: 'title', details: 'An old lien could not be cleared.', earnestMoney: 'buyer' },
] as const;

function amendmentOf(dice: Dice, escrowDays: number, price: number): Story['amendment'] {
  const roll = dice('amended');
  if (roll < 0.26) {
    const closingDaysLater = pick(dice('delay'), [7, 7, 7, 7, 14, 14, 21]);
    return { day: escrowDays - 6, closingDaysLater, reason: pick(dice('excuse'), DELAYS) };
  }
  const credit = {
    day: 17,
    closingDaysLater: 0,
    price: price - 4500,
    reason: 'A lower price in place of repairs.',
  };
  return roll < 0.38 ? credit : undefined;
}

function storyOf({ agent, usualPrice }: Career, acceptedDaysAgo: number, dice: Dice): Story {
  const person = (who: string): string =>
    `${pick(dice(who), GIVEN)} ${pick(dice(`${who}'s family`), FAMILY)}`;
  const [city, zipcode] = pick(dice('town'), TOWNS);
  const price = Math.round((usualPrice * (0.65 + 0.8 * dice('price'))) / 500) * 500;
  const escrowDays = pick(dice('escrow'), [28, 30, 30, 30, 32, 35, 35, 38, 42, 45, 45, 56]);
  return {
    agent,
    acceptedDaysAgo,
    escrowDays,
    fields: {
      address: [
        between(dice('number'), 100, 9899),
        pick(dice('quarter'), ['N', 'E', 'S', 'W']),
        pick(dice('street'), STREETS),
        pick(dice('kind'), ['St', 'Ave', 'Dr', 'Ln', 'Trl']),
      ].join(' '),
      city,
      state: 'AZ',
      zipcode,
      side: pick(dice('side'), ['buyer', 'seller']),
      sale_price: price,
      earnest_money: Math.round(price / 50_000) * 500,
      buyer_name: person('buyer'),
      seller_name: person('seller'),
      title_company: 'Sample Title Agency',
    },
    amendment: amendmentOf(dice, escrowDays, price),
    cancellation: dice('cancelled') < 0.15 ? pick(dice('cause'), FALL_THROUGHS) : undefined,
    dice,
  };
}

function storiesOf(career: Career): Story[] {
  const stories: Story[] = [];
  for (let daysAgo = career.lastDealDaysAgo; daysAgo < career.joinedDaysAgo; ) {
    const dice = diceFor(`${career.agent.email} ${stories.length}`);
    stories.push(storyOf(career, daysAgo, dice));
    daysAgo += Math.round(career.pace * (0.3 + 1.4 * dice('gap')));
  }
  return stories;
}

/** The former agent left two open contracts that the broker has dealt with, and once entered one by mistake. */
function twistsOf(career: Career): Story[] {
  const twists = [
    ['reassigned', 21],
    ['released', 12],
    ['deleted', 200],
  ] as const;
  return twists.map(([twist, daysAgo]) => ({
    ...storyOf(career, daysAgo, diceFor(twist)),
    cancellation: undefined,
    twist,
  }));
}

export const STORIES: Story[] = CAREERS.flatMap((career) => [
  ...storiesOf(career),
  ...(career.agent === FORMER_AGENT ? twistsOf(career) : []),
]);
