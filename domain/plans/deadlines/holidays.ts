import { addDays, type CalendarDate, weekdayOf } from '../../calendar/dates.ts';

interface Holiday {
  name: string;
  /** Its actual date in a year, if it has one. */
  dateIn(year: number): CalendarDate | undefined;
  /** Falling on one of these days also closes the Friday before or the Monday after. */
  observed?: readonly ('Saturday' | 'Sunday')[];
}

const [MONDAY, THURSDAY, FRIDAY] = [1, 4, 5];

const onDay =
  (monthAndDay: string, since = 0): Holiday['dateIn'] =>
  (year) =>
    year >= since ? `${year}-${monthAndDay}` : undefined;

/** The first such weekday on or after a day of the month: the third Monday is the first from the 15th. */
const firstFrom =
  (monthAndDay: string, weekday: number): Holiday['dateIn'] =>
  (year) => {
    const from = `${year}-${monthAndDay}`;
    return addDays(from, (weekday - weekdayOf(from) + 7) % 7);
  };

const NEW_YEAR = { name: "New Year's Day", dateIn: onDay('01-01') };
const JUNETEENTH = { name: 'Juneteenth', dateIn: onDay('06-19', 2021) };
const INDEPENDENCE = { name: 'Independence Day', dateIn: onDay('07-04') };
const COLUMBUS = { name: 'Columbus Day', dateIn: firstFrom('10-08', MONDAY) };
const VETERANS = { name: 'Veterans Day', dateIn: onDay('11-11') };
const CHRISTMAS = { name: 'Christmas Day', dateIn: onDay('12-25') };
const AFTER_THANKSGIVING = { name: 'the day after Thanksgiving', dateIn: firstFrom('11-23', FRIDAY) };

const ON_EVERY_LIST: Holiday[] = [
  { name: 'Martin Luther King Jr. Day', dateIn: firstFrom('01-15', MONDAY) },
  { name: "Presidents' Day", dateIn: firstFrom('02-15', MONDAY) },
  { name: 'Memorial Day', dateIn: firstFrom('05-25', MONDAY) },
  { name: 'Labor Day', dateIn: firstFrom('09-01', MONDAY) },
  { name: 'Thanksgiving Day', dateIn: firstFrom('11-22', THURSDAY) },
];

const observed = (on: NonNullable<Holiday['observed']>, ...holidays: Holiday[]): Holiday[] =>
  holidays.map((holiday) => ({ ...holiday, observed: on }));

const FIXED = [NEW_YEAR, JUNETEENTH, INDEPENDENCE, VETERANS, CHRISTMAS];
const FIXED_AND_OBSERVED = observed(['Saturday', 'Sunday'], ...FIXED);

/** These follow the moon. `between` bounds the days that one can fall on in a year whose date is not listed. */
const CALIFORNIA_LUNAR = [
  { name: 'Lunar New Year', dates: ['2026-02-17', '2027-02-06'], between: ['01-21', '02-21'] },
  { name: 'Diwali', dates: ['2026-11-08', '2027-10-29'], between: ['10-15', '11-15'] },
] as const;

/** Each form has a list of its own, which is not always its state's. */
const HOLIDAY_LISTS = {
  federal: [...ON_EVERY_LIST, ...FIXED_AND_OBSERVED, COLUMBUS],
  federalActual: [...ON_EVERY_LIST, ...FIXED, COLUMBUS],
  texas: [...ON_EVERY_LIST, ...FIXED, AFTER_THANKSGIVING],
  washington: [...ON_EVERY_LIST, ...FIXED_AND_OBSERVED, AFTER_THANKSGIVING],
  colorado: [
    ...ON_EVERY_LIST,
    ...FIXED_AND_OBSERVED,
    COLUMBUS,
    { name: 'Frances Xavier Cabrini Day', dateIn: firstFrom('10-01', MONDAY) },
  ],
  california: [
    ...ON_EVERY_LIST,
    ...observed(['Sunday'], NEW_YEAR, VETERANS, { name: "Lincoln's Birthday", dateIn: onDay('02-12') }),
    ...observed(['Saturday', 'Sunday'], INDEPENDENCE, CHRISTMAS, {
      name: 'Admission Day',
      dateIn: onDay('09-09'),
    }),
    COLUMBUS,
    { ...JUNETEENTH, dateIn: onDay('06-19', 2023) },
    { name: 'the state holiday of March 31', dateIn: onDay('03-31') },
    { name: 'Genocide Remembrance Day', dateIn: onDay('04-24') },
    { name: 'Native American Day', dateIn: firstFrom('09-22', FRIDAY) },
    ...CALIFORNIA_LUNAR.map(
      ({ name, dates }): Holiday => ({
        name,
        dateIn: (year) => dates.find((date) => date.startsWith(`${year}`)),
      }),
    ),
  ],
} satisfies Record<string, Holiday[]>;

export type HolidayList = keyof typeof HOLIDAY_LISTS;

function holidaysAround(list: HolidayList, year: number): Map<CalendarDate, string> {
  const days = new Map<CalendarDate, string>();
  // Next New Year's Day can be observed on this 31 December.
  for (const each of [year, year + 1]) {
    for (const { name, dateIn, observed: on } of HOLIDAY_LISTS[list] as Holiday[]) {
      const date = dateIn(each);
      if (!date) continue;
      days.set(date, name);
      if (weekdayOf(date) === 6 && on?.includes('Saturday')) days.set(addDays(date, -1), `${name}, observed`);
      if (weekdayOf(date) === 0 && on?.includes('Sunday')) days.set(addDays(date, 1), `${name}, observed`);
    }
  }
  return days;
}

/** A list's holidays in one year, observed days included, in order. */
export function holidaysOf(list: HolidayList, year: number): [date: CalendarDate, name: string][] {
  return [...holidaysAround(list, year)].filter(([date]) => date.startsWith(`${year}`)).sort();
}

const computed: Partial<Record<HolidayList, Map<CalendarDate, string>[]>> = {};

export function holidayOn(list: HolidayList, date: CalendarDate): string | undefined {
  const year = Number(date.slice(0, 4));
  computed[list] ??= [];
  computed[list][year] ??= holidaysAround(list, year);
  return computed[list][year].get(date);
}

/** A holiday that might fall on the date, in a year past those whose dates are known. */
export function possibleHolidayOn(list: HolidayList, date: CalendarDate): string | undefined {
  if (list !== 'california') return undefined;
  const day = date.slice(5);
  return CALIFORNIA_LUNAR.find(
    ({ dates, between }) =>
      dates.every((known) => known.slice(0, 4) < date.slice(0, 4)) && day >= between[0] && day <= between[1],
  )?.name;
}
