import { CANCELLATION_REASONS, EARNEST_MONEY_OUTCOMES } from '../contracts/cancellation.ts';
import { type Reading, read, readTidied, unreadable } from '../input/read/reading.ts';
import { TIME_ZONE_NAMES } from '../places/time-zones.ts';

const lettersOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Reads each value from its own name, or from the words listed for it. */
function keyword<Value extends string>(
  words: Record<Value, string>,
  why: string,
): (text: string) => Reading<Value> {
  const values = new Map(
    (Object.keys(words) as Value[]).flatMap((value) =>
      [value, ...words[value].split(',')].map((word) => [lettersOf(word), value] as const),
    ),
  );
  return (text) =>
    readTidied(text, (written) => {
      const value = values.get(lettersOf(written));
      return value ? read(value) : unreadable(written, why);
    });
}

/** Text that is a status and nothing more, as a title must be. */
export const readPlainStatus = keyword(
  {
    Pending: `open, active, under contract, active under contract, UC, in contract, in escrow, escrow, contingent,
      sale pending, pending sale, accepted, in progress, incomplete, clear to close, CTC, cleared to close,
      not closed, upcoming, current, option period, inspection, due diligence, attorney review, appraisal, underwriting`,
    Closed: 'sold, settled, funded, recorded, complete, completed, done, closed won',
    Cancelled: `canceled, cancel, terminated, fell through, fell thru, fell out, dead, withdrawn, released, fallen through,
      cancellations, terminations, canceled/app, canceled/pend`,
  },
  'is not a status. Write Pending, Closed or Cancelled',
);

export const readTimeZone = keyword(
  {
    ...TIME_ZONE_NAMES,
    'America/New_York': 'Eastern, Eastern Time, ET, EST, EDT',
    'America/Chicago': 'Central, Central Time, CT, CST, CDT',
    'America/Denver': 'Mountain, Mountain Time, MT, MDT',
    'America/Los_Angeles': 'Pacific, Pacific Time, PT, PST, PDT',
  },
  'is not a time zone, such as Eastern or America/Phoenix',
);

export const readFinancing = keyword(
  {
    loan: 'financed, mortgage, conventional, conv, USDA, jumbo',
    fha: 'FHA loan',
    va: 'VA loan',
    cash: 'all cash',
  },
  'is neither loan nor cash',
);

export const readYesOrNo = keyword({ yes: 'y, true, 1, x', no: 'n, false, 0' }, 'is neither yes nor no');

export const readCancellationReason = keyword(CANCELLATION_REASONS, 'is not one of the usual reasons');

export const readEarnestMoneyOutcome = keyword(
  EARNEST_MONEY_OUTCOMES,
  'does not say what became of the earnest money',
);
