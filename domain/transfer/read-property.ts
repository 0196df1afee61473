import { COLUMN_HEADINGS } from '../contracts/columns.ts';
import { type AddressParts, readAddress } from '../input/read/address.ts';
import { readState, readZip } from '../input/read/place.ts';
import { type Reading, read, tidy, unreadable } from '../input/read/reading.ts';
import { isSameUnit, readUnit, splitUnit, withoutUnit } from '../input/read/street.ts';
import { type RowReading, readText } from './row-reading.ts';
import { refuseUndecided, streetTextOf, withBuildingOrLot } from './street-text.ts';

export type PropertyReading = Record<keyof AddressParts, string | null>;

const ENDS_IN_STATE_AND_ZIP = /[a-z.],? \d{5}(?:-\d{4})?(?:,? [a-z .]+)?$/i;
const NO_LOCALITY = { city: null, state: null, zipcode: null };

function readWritten(text: string, city: string | null, verbatim: boolean): Reading<AddressParts> {
  const street = tidy(text);
  const namesCity = street.toLowerCase().includes(`, ${city?.toLowerCase()}`);
  if (!city || street.length > 500 || (!verbatim && (namesCity || ENDS_IN_STATE_AND_ZIP.test(street))))
    return readAddress(text);
  const parts = verbatim ? { address: text.replace(/\s+/g, ' '), apartment: null } : splitUnit(street);
  return read({ ...parts, ...NO_LOCALITY });
}

const DATE_FOR_A_UNIT = /^(?:\d{4}-\d\d-\d\d|\d\d?-(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))$/i;

/** Excel takes the unit 1-2 for the second of January. */
const readUnitCell = (text: string): Reading<string> =>
  DATE_FOR_A_UNIT.test(text)
    ? unreadable(text, 'was turned into a date by a spreadsheet. Write it again')
    : readUnit(text);

const sameText = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();
const sameZip = (one: string, other: string): boolean => one.slice(0, 5) === other.slice(0, 5);

/** The address from one cell, from parts, or from both, where they must agree. */
export function readProperty(row: RowReading, defaultState: string | null | undefined): PropertyReading {
  // Under our own unit heading, the address was already split, so it must be imported unchanged.
  const verbatim = row.columns.get('apartment')?.[0]?.heading === COLUMN_HEADINGS.apartment;
  const city = row.value('city', readText);
  const street = streetTextOf(row);
  const text = [street, row.text('locality')].filter(Boolean).join(', ');
  const written = street ? row.take('address', text, readWritten(text, city, verbatim)) : null;

  function agreed(field: keyof AddressParts, own: string | null, same = sameText): string | null {
    const inAddress = written?.[field] ?? null;
    if (!own || !inAddress || same(own, inAddress)) return own ?? inAddress;
    const why = `${COLUMN_HEADINGS[field]}: the address says ${inAddress}, but its own column says ${own}`;
    return row.refuse(field, why, own);
  }

  const state =
    agreed('state', row.value('state', readState)) ?? (row.typed.state ? null : (defaultState ?? null));
  const zip = agreed(
    'zipcode',
    row.value('zipcode', (code) => readZip(code, state)),
    sameZip,
  );
  // A heading of ZIP+4 may stand over the last four digits or over the whole code.
  const plusFour = row.text('zip_plus_4');
  const isExtension = /^\d{1,4}$/.test(plusFour);
  const zipcode =
    zip?.length === 5 && isExtension
      ? `${zip}-${plusFour.padStart(4, '0')}`
      : (zip ?? (isExtension ? null : row.take('zipcode', plusFour, readZip(plusFour, state))));

  const apartment = agreed(
    'apartment',
    row.value('apartment', verbatim ? readText : readUnitCell),
    isSameUnit,
  );
  const whole = written?.address.slice(0, 500) ?? null;
  const bare = whole && apartment && !verbatim ? withoutUnit(whole, apartment) : whole;
  const address = bare && withBuildingOrLot(row, bare);
  if (address) refuseUndecided(row, `${address} ${apartment ?? ''}`);
  return {
    address,
    apartment,
    city: agreed('city', city),
    state,
    zipcode,
  };
}
