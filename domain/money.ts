// Money is whole cents inside, and dollars in the API and on screen.

export const toCents = (dollars: number): number => Math.round(dollars * 100);
export const toDollars = (cents: number): number => cents / 100;

export const centsOrNull = (dollars?: number | null): number | null =>
  dollars == null ? null : toCents(dollars);
export const dollarsOrNull = (cents: number | null): number | null =>
  cents === null ? null : toDollars(cents);

/** `$450,000`, or `$312,500.50` where there are cents. */
export function formatDollars(amount: number): string {
  // Intl would build a formatter for each call, and a list makes one call a row.
  const plain = (toCents(amount) / 100).toFixed(Number.isInteger(amount) ? 0 : 2);
  return `$${plain.replace(/\B(?=(?:\d{3})+(?!\d))/g, ',')}`;
}
