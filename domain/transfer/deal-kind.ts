import { type Reading, read, readTidied, unreadable } from '../input/read/reading.ts';
import type { Side } from '../side.ts';
import { readYesOrNo } from './keywords.ts';
import type { Cell, RowReading } from './row-reading.ts';
import { anyOf, wordsOf } from './words.ts';

const saysBuyer = anyOf('buy* purchas* b');
// "Selling" is left out: to the trade, the selling agent is the buyer's.
const saysSeller = anyOf('seller* sell list listing* s l');
const saysBoth = anyOf('both dual double intermediary');
const isFiller = anyOf(`side* end* agent agency rep represent* client only and our we the tenant landlord
  residential commercial disclosed`);

export function readSide(text: string): Reading<Side> {
  return readTidied(text, (written) => {
    const words = wordsOf(written).filter((word) => !isFiller(word));
    const [buyer, seller, both] = [saysBuyer, saysSeller, saysBoth].map((says) => words.some(says));
    if (words.length === 0 || !words.every((word) => saysBuyer(word) || saysSeller(word) || saysBoth(word)))
      return unreadable(written, 'is not buyer, seller or both');
    return read(both || (buyer && seller) ? 'both' : buyer ? 'buyer' : 'seller');
  });
}

/** From its own column, or from a kind such as Purchase or Listing. There, a lone S or L may be Sale or Lease. */
export function sideOf(row: RowReading): Side | null {
  const kinds = row
    .cells('deal_kind')
    .filter(({ text }) => text.length > 1)
    .map(({ text }) => readSide(text));
  return row.optional('side', readSide) ?? kinds.find((kind) => kind.ok)?.value ?? null;
}

const saysLease = anyOf(
  'lease leases leased leasing lse rlse resl rnt rented tenant landlord residentiallease',
);
const saysRental = anyOf('rent rental rentals');
const saysSale = anyOf('sale purchas* buy* sell* option own land ground back occupied');
// Hardly any home sells for less, and hardly any month's rent is more.
const HIGHEST_RENT = 25_000;

function tellsOfLease({ text, column }: Cell, price: number | null): boolean {
  const tick = readYesOrNo(text);
  const words = wordsOf(tick.ok && tick.value === 'yes' ? column.heading : text);
  const isRent = price !== null && price < HIGHEST_RENT;
  // A rental is also a kind of property that is bought and sold.
  if (!words.some(saysLease)) return words.some(saysRental) && (isRent || price === null);
  // Some programs have one kind for both, as in "Listing / Landlord".
  return isRent || !(words.some(saysSale) || (text.includes('/') && readSide(text).ok));
}

/** The cell that shows that a row is a lease, which is not imported. */
export function leaseCellOf(row: RowReading, price: number | null): Cell | undefined {
  return (['deal_kind', 'side', 'contract_status'] as const)
    .flatMap((target) => row.cells(target))
    .find((cell) => tellsOfLease(cell, price));
}
