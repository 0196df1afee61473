import type { CalendarDate } from '../calendar/dates.ts';
import { splitUnit, withoutUnit } from '../input/read/street.ts';
import type { Address } from '../places/address.ts';
import { SHORT_FORMS, UNIT_WORDS } from '../places/street-words.ts';

export interface Deal extends Omit<Address, 'apartment' | 'state'> {
  apartment?: string | null | undefined;
  contract_acceptance_date: CalendarDate;
}

function wordsOf(text: string): string[] {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}.'’]/gu, '')
    .split(/[^\p{L}\p{N}]+/u)
    .map((word) => SHORT_FORMS.get(word) ?? word)
    .filter((word) => word !== '' && !UNIT_WORDS.includes(word));
}

function keysWith(deal: Deal, day: string): [byZip: string, byCity: string] {
  const { address, apartment } = deal.apartment
    ? { address: withoutUnit(deal.address, deal.apartment), apartment: deal.apartment }
    : splitUnit(deal.address);
  const key = [wordsOf(address).join(' '), wordsOf(apartment ?? '').join(''), day].join('|');
  return [`${key}|${deal.zipcode.slice(0, 5)}`, `${key}|${wordsOf(deal.city).join(' ')}`];
}

/**
 * Two deals are the same if they share a key: street, unit and acceptance date, however those are spelled, in the
 * same ZIP code or the same city. Every town has its 100 Main St.
 */
export const keysOf = (deal: Deal): [byZip: string, byCity: string] =>
  keysWith(deal, deal.contract_acceptance_date);

/** Like `keysOf`, without the acceptance date. */
export const placeKeysOf = (deal: Deal): string[] => keysWith(deal, '');
