export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** `in 3 days`, `today`, `2 days ago` */
export function relativeDay(days: number): string {
  if (Math.abs(days) <= 1) return ['yesterday', 'today', 'tomorrow'][days + 1] ?? '';
  return days > 0 ? `in ${days} days` : `${-days} days ago`;
}
