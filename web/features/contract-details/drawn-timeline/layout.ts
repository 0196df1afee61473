import { addDays, type CalendarDate, daysBetween } from '#domain/calendar/dates.ts';

// The drawing's geometry. A place is a fraction of its width, so nothing is measured and print needs no script.

/** How many pins fit side by side at each of the style sheet's three widths, at the least. */
export const PINS_ACROSS = { narrow: 11, medium: 18, wide: 30 };

export const MAX_LANES = 5;

/** A today that is long before or after the dates waits at the edge, and does not squeeze them together. */
const MARGIN_DAYS = 7;

export interface Scale {
  first: CalendarDate;
  days: number;
  /** The middle of a day, from 0 to 1. */
  placeOf(date: CalendarDate): number;
}

const clamp = <T>(value: T, least: T, most: T): T => (value < least ? least : value > most ? most : value);

export function scaleFor(dates: readonly [CalendarDate, ...CalendarDate[]], today?: CalendarDate): Scale {
  const sorted = dates.toSorted();
  const [earliest, latest] = [sorted[0] ?? dates[0], sorted.at(-1) ?? dates[0]];
  const first = clamp(today ?? earliest, addDays(earliest, -MARGIN_DAYS), earliest);
  const last = clamp(today ?? latest, latest, addDays(latest, MARGIN_DAYS));
  const days = daysBetween(first, last) + 1;
  return { first, days, placeOf: (date) => (daysBetween(first, clamp(date, first, last)) + 0.5) / days };
}

/**
 * Stacks pins that would touch, each in the lowest free lane, from 0. Give the places by importance:
 * once the lanes over a spot are full a pin gets null, and only its dot on the line is drawn.
 */
export function stack(places: readonly number[], across: number): (number | null)[] {
  const lanes: number[][] = Array.from({ length: MAX_LANES }, () => []);
  return places.map((place) => {
    const lane = lanes.findIndex((taken) => taken.every((other) => Math.abs(other - place) >= 1 / across));
    lanes[lane]?.push(place);
    return lane < 0 ? null : lane;
  });
}

/** At most eight dates for the line, a whole number of weeks apart, with room for a label on both sides. */
export function ticksOf({ first, days, placeOf }: Scale, from: CalendarDate): CalendarDate[] {
  const apart = 7 * Math.ceil(days / 56);
  const offset = daysBetween(first, from) % apart;
  return Array.from({ length: Math.ceil((days - offset) / apart) }, (_, index) =>
    addDays(first, offset + index * apart),
  ).filter((date) => Math.abs(placeOf(date) - 0.5) < 0.46);
}
