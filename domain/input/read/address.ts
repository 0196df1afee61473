import { readState, readZip } from './place.ts';
import { type Reading, read, readTidied, unreadable } from './reading.ts';
import { canEndStreet, splitCity, splitUnit } from './street.ts';

/** A part is null if the text does not contain it. */
export interface AddressParts {
  address: string;
  apartment: string | null;
  city: string | null;
  state: string | null;
  zipcode: string | null;
}

const COUNTRY = /(?:, ?|(?<=\d{4}) )(?:u\.?s\.?(?:a\.?)?|united states(?: of america)?)$/i;
const ZIP = /^(.+?)(,? |,|(?<=\b[a-z]{2}))(\d{3,5}(?:[- ]\d{4})?|\d{9})$/i;
const STREET_GOES_ON = /[\d#]|^(?:[a-z]|[nsew]{2}|(?:apt|unit|suite|ste|bldg|building|lot)\b\W*\w{0,5})$/i;
const COUNTY = /(,[^,]+), [^,]+ (?:county|parish)$/i;
// These begin city names, such as Port Washington and West New York, which end in a state's name.
const BEGINS_A_CITY = /^(?:port|fort|ft|mount|mt|lake|new|north|south|east|west)\.?$/i;

const segmentsOf = (text: string): string[] => text.split(/ ?, ?/).filter((segment) => segment !== '');

/** The street with its unit, and the city if one follows after a comma. */
function streetAndCity(text: string): { street: string; city: string | null } {
  const segments = segmentsOf(text.replace(COUNTY, '$1'));
  const last = segments.at(-1) ?? '';
  return segments.length > 1 && !STREET_GOES_ON.test(last)
    ? { street: segments.slice(0, -1).join(', '), city: last }
    : { street: segments.join(', '), city: null };
}

/** Takes a state off the end, unless those words are more likely the end of the street or the city. */
function takeState(text: string, beforeZip: boolean): { rest: string; state: string } | null {
  const segments = segmentsOf(text);
  const words = segments.pop()?.split(' ') ?? [];
  for (let count = Math.min(3, words.length); count > 0; count -= 1) {
    const name = words.slice(-count).join(' ');
    const reading = readState(name);
    // In "Washington DC", the first word is the city.
    if (!reading.ok || !reading.value || (reading.value === 'DC' && /^wash/i.test(name))) continue;
    const before = words.slice(0, -count).join(' ');
    const rest = [...segments, before].filter((segment) => segment !== '').join(', ');
    const isCode = name.replaceAll('.', '').length === 2;
    if (!isCode && segments.length > 0 && BEGINS_A_CITY.test(before)) return null;
    const hasCity = streetAndCity(rest).city !== null || splitCity(rest) !== null;
    const standsApart = beforeZip || (segments.length > 0 && before === '');
    const isPlainlyState = isCode && standsApart && !canEndStreet(name);
    return rest !== '' && (hasCity || isPlainlyState) ? { rest, state: reading.value } : null;
  }
  return null;
}

function takeStateAndZip(text: string): { rest: string; state: string | null; zip: string } {
  const [, before = '', gap = '', zip = ''] = ZIP.exec(text) ?? [];
  const withState = takeState(before, zip.length >= 5);
  if (withState) return { ...withState, zip };
  // Without a state, the number of `County Road 12345` is no ZIP code.
  const follows = gap.includes(',') || streetAndCity(before).city !== null;
  if (zip.length >= 5 && follows) return { rest: before, state: null, zip };
  return { rest: text, state: null, ...takeState(text, false), zip: '' };
}

/** Splits `12 Example St #3, Cambridge, MA 02139`, on one line or several. A street alone is an address too. */
export function readAddress(text: string): Reading<AddressParts> {
  return readTidied(text.trim().replace(/[\r\n]+/g, ', '), (written) => {
    const { rest, state, zip } = takeStateAndZip(segmentsOf(written).join(', ').replace(COUNTRY, ''));
    const zipcode = readZip(zip, state);
    if (!zipcode.ok) return zipcode;

    const byComma = streetAndCity(rest);
    const { street, city } = (state && !byComma.city && splitCity(rest)) || byComma;
    if (street === '') return unreadable(written, 'is not an address');
    if (!state && city && /(?:^| )[A-Z]{2}$/.test(city) && (city.length === 2 || /[a-z]/.test(city)))
      return unreadable(city.slice(-2), 'is not a US state or its two-letter code');
    if (state && !city && !canEndStreet(splitUnit(street).address.split(' ').at(-1) ?? ''))
      return unreadable(written, 'needs a comma between its street and its city');
    return read({ ...splitUnit(street), city, state, zipcode: zipcode.value });
  });
}
