import { findState } from '../../places/states.ts';
import { type Reading, read, readTidied, unreadable } from './reading.ts';

// The short forms of newspapers and of old envelopes, and other names in use.
const OTHER_NAMES = new Map(
  `ala:AL ariz:AZ ark:AR cal:CA calif:CA colo:CO conn:CT del:DE fla:FL ill:IL ind:IN kan:KS kans:KS mass:MA mich:MI
   minn:MN miss:MS mont:MT neb:NE nebr:NE nev:NV nmex:NM ndak:ND okla:OK ore:OR oreg:OR penn:PA penna:PA sdak:SD
   tenn:TN tex:TX wash:WA wva:WV wis:WI wisc:WI wyo:WY washingtondc:DC washingtonstate:WA virginislands:VI usvi:VI`
    .split(/\s+/)
    .map((pair) => [pair.slice(0, -3), pair.slice(-2)]),
);

/** A state's code, from `az`, `Arizona`, `Ariz.`, `US-AZ` or `AZ - Arizona`. */
export function readState(text: string): Reading<string> {
  return readTidied(text, (written) => {
    const names = written.replace(/^us-|\)$/gi, '').split(/ - | \(/);
    const [code, ...others] = names.map(
      (name) => findState(name)?.code ?? OTHER_NAMES.get(name.toLowerCase().replace(/[ .,]/g, '')),
    );
    return code && others.every((other) => other === code)
      ? read(code)
      : unreadable(written, 'is not a US state or its two-letter code');
  });
}

// Where ZIP codes begin with a zero (New York has Fishers Island), and where with two.
const ONE_ZERO = ['CT', 'MA', 'ME', 'NH', 'NJ', 'NY', 'RI', 'VT'];
const TWO_ZEROS = ['PR', 'VI'];

function mayHaveLost(zeros: number, start: string, state?: string | null): boolean {
  if (zeros === 0) return true;
  if (zeros === 2) return TWO_ZEROS.includes(state ?? '');
  return !state || (ONE_ZERO.includes(state) && (state !== 'NY' || start === '6390'));
}

/**
 * Returns `02139` or `02139-1234`, restoring leading zeros that a spreadsheet dropped. If `state` is given
 * and its ZIP codes have no such zeros, a short code is refused, since some other digit is missing.
 */
export function readZip(text: string, state?: string | null): Reading<string> {
  return readTidied(text, (written) => {
    const [, start, four] = /^'?(\d{3,5})(?: ?-? ?(\d{4})|-|\.0+)?$/.exec(written) ?? [];
    return start && start !== '00000' && mayHaveLost(5 - start.length, start, state)
      ? read(start.padStart(5, '0') + (four ? `-${four}` : ''))
      : unreadable(written, 'is not a ZIP code of 5 digits, or 5 and 4');
  });
}
