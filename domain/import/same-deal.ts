import type { CalendarDate } from '../calendar/dates.ts';
import { splitUnit } from '../input/read/street.ts';
import type { Address } from '../places/address.ts';

export interface Deal extends Omit<Address, 'apartment' | 'state'> {
  apartment?: string | null | undefined;
  contract_acceptance_date: CalendarDate;
}

const SHORT_FORMS = new Map(
  `north:n south:s east:e west:w northeast:ne northwest:nw southeast:se southwest:sw street:st saint:st road:rd
   avenue:ave av:ave boulevard:blvd drive:dr lane:ln court:ct circle:cir place:pl terrace:ter parkway:pkwy
   highway:hwy trail:trl square:sq cove:cv alley:aly wy:way route:rte mount:mt fort:ft apartment: apt: unit: suite: ste:`
    .split(/\s+/)
    .map((pair) => [pair.slice(0, pair.indexOf(':')), pair.slice(pair.indexOf(':') + 1)]),
);

function wordsOf(text: string): string[] {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}.'’]/gu, '')
    .split(/[^\p{L}\p{N}]+/u)
    .map((word) => SHORT_FORMS.get(word) ?? word)
    .filter((word) => word !== '');
}

/**
 * Two deals are the same if they share a key: street, unit and acceptance date, however those are spelled, in the
 * same ZIP code or the same city. Every town has its 100 Main St.
 */
export function keysOf(deal: Deal): [byZip: string, byCity: string] {
  const street = deal.apartment ? deal : splitUnit(deal.address);
  const key = [
    wordsOf(street.address).join(' '),
    wordsOf(street.apartment ?? '').join(''),
    deal.contract_acceptance_date,
  ].join('|');
  return [`${key}|${deal.zipcode.slice(0, 5)}`, `${key}|${wordsOf(deal.city).join(' ')}`];
}
