import type { CalendarDate } from '../calendar/dates.ts';
import { splitUnit } from '../input/read/street.ts';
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
