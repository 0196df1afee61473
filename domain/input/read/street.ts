import { type Reading, read, readTidied } from './reading.ts';

const UNIT_WORD = '(?:(?:apartment|apt|unit|suite|ste)(?![a-z])[.:]? ?(?:#|no\\.)?|#) ?';
// With a digit, or a letter or two, so that `Suite Dreams Ln` stays a street.
const UNIT = `${UNIT_WORD}([a-z-]*\\d[a-z\\d/-]*(?: [a-z](?=$|,))?|[a-z]{1,2}|rear|front|upper|lower)`;
const UNIT_LAST = new RegExp(`^(.*?[a-z].*?)(?:,? (?:- )?|,|(?=#))\\(?${UNIT}\\)?$`, 'i');
const UNIT_FIRST = new RegExp(`^${UNIT}(?:,| -)? (\\d.*)$`, 'i');
// Programs that join their fields with commas write `21 Sample Ave, 3`. A lone N, S, E or W is a direction.
const BARE_UNIT = /^(\d[^,]* [^,]*[a-z.]), ?([a-z]?-?\d{1,4}-?[a-z]?|[a-df-mo-rt-vx-z])$/i;
const UP_TO_UNIT = new RegExp(`^(\\d.* ${UNIT}) (\\D+)$`, 'i');

/** `12B`, from `Apt. 12B`, `Unit #12B` or `#12B`. */
export function readUnit(text: string): Reading<string> {
  return readTidied(text, (unit) => read(unit.replace(new RegExp(`^${UNIT_WORD}`, 'i'), '') || unit));
}

/** Takes the unit off either end of a street address. */
export function splitUnit(street: string): { address: string; apartment: string | null } {
  const [, before, last] = UNIT_LAST.exec(street) ?? BARE_UNIT.exec(street) ?? [];
  // `County Road #12` is the name of a road.
  if (before && last && !/\b(?:(?:county|state|co) r(?:oa)?d|highway|hwy|route|rte|box)$/i.test(before))
    return { address: before, apartment: last };
  const [, first, after] = UNIT_FIRST.exec(street) ?? [];
  return first && after ? { address: after, apartment: first } : { address: street, apartment: null };
}

const compact = (unit: string): string => unit.toLowerCase().replace(/^0+|[^a-z\d]/g, '');

export const isSameUnit = (one: string, other: string): boolean => compact(one) === compact(other);

/** Removes a unit that is already known from the street, even if unlabelled: `21 Sample Ave 3`. */
export function withoutUnit(street: string, unit: string): string {
  const words = street.replace(' - ', ' ').split(' ');
  const last = words.pop() ?? '';
  const isAfterStreet = canEndStreet(words.at(-1) ?? '') && !isDirection(last);
  const spellings = [
    street,
    isAfterStreet ? `${words.join(' ')} #${last}` : '',
    street.replace(/^\w+, \d/, '#$&'),
  ];
  const found = spellings.map(splitUnit).find(({ apartment }) => apartment && isSameUnit(apartment, unit));
  return found?.address ?? street;
}

const SUFFIXES = new Set(
  `aly alley ave av avenue blvd boulevard cir circle ct court cv dr drive expy hwy highway ln lane loop pkwy parkway pl
   place plz rd road rte route sq st street ter terr terrace trl trail way wy xing`.split(/\s+/),
);

const plain = (word = ''): string => word.toLowerCase().replaceAll('.', '');
export const isSuffix = (word?: string): boolean => SUFFIXES.has(plain(word));
export const isDirection = (word: string): boolean =>
  /^(?:[ns][ew]?|[ew]|(?:north|south) ?(?:east|west)?|east|west)$/.test(plain(word));
export const isQuadrant = (word?: string): boolean => /^[ns][ew]$/.test(plain(word));

/** `Ct` and `NE` end a street as often as they name a state. */
export const canEndStreet = (word: string): boolean => isSuffix(word) || isQuadrant(word);

/** Splits street from city where there is no comma. Null if the split is ambiguous. */
export function splitCity(text: string): { street: string; city: string } | null {
  const [, withUnit, , afterUnit] = UP_TO_UNIT.exec(text) ?? [];
  if (withUnit && afterUnit) return { street: withUnit, city: afterUnit };

  const words = text.split(' ');
  let end =
    words.findIndex(
      (word, index) => index > 1 && isSuffix(word) && !/^[nsew]$/.test(plain(words[index - 1])),
    ) + 1;
  if (end === 0) return null;
  // `St` after a suffix begins a city, as in `12 Park Ave St Louis`.
  while ((canEndStreet(words[end] ?? '') && plain(words[end]) !== 'st') || /^\d+$/.test(words[end] ?? ''))
    end += 1;
  const city = words.slice(words[end] === '-' ? end + 1 : end);
  // `Main St N Las Vegas` can be cut in two places.
  const isDoubtful =
    /^[nsew]$/.test(plain(city[0])) || city.slice(1).some(isSuffix) || /[\d#]/.test(city.join(''));
  return city.length === 0 || isDoubtful
    ? null
    : { street: words.slice(0, end).join(' '), city: city.join(' ') };
}
