import { isDirection, isQuadrant, isSuffix } from '../input/read/street.ts';
import { isDate } from './cell-kinds.ts';
import type { Target } from './headings.ts';
import { SOMEONES_ADDRESS } from './neighbours.ts';
import { houseNumberIn, placeWordOf } from './street-text.ts';
import type { Column } from './table.ts';
import { anyOf, wordsOf } from './words.ts';

type CellsOf = (column: Column) => readonly string[];

const isOfStreet = (column?: Column): boolean =>
  column?.target === 'address' || column?.target?.startsWith('street_') === true;
const isOfAddress = (column?: Column): boolean =>
  isOfStreet(column) || column?.target === 'apartment' || column?.target === 'building_or_lot';
const isOfTown = (column?: Column): boolean =>
  ['city', 'state', 'zipcode', 'locality'].includes(column?.target ?? '');

const namesAddressPart =
  anyOf(`street st str road house hse addr* dir direction* compass quad* prefix pfx suffix sfx fraction* modifier
  bldg building unit apt apartment suite ste condo flat spc lot`);
const namesSomethingElse =
  anyOf(`mail* email* forward* buyer* seller* client* owner* agent* office* lender* title cross faces area size sq*
  style front* surface parking open feature* year* yr total count units acre* dimension* bed* br bd bath* ba stor*
  garage* car dom day* age price fee* dues cost* amount commission* comm percent* pct split rate mls file id loan
  tax* parcel apn gate access alarm lockbox key* school* district county zon* map side* status hoa pool priority directions deposit* earnest option*`);

const isFiller = anyOf('number name property line or and pre post 1 2 3');

const IDENTIFIER =
  /^(?:#? ?[a-z]{0,2}-?\d{1,5}(?:-?[a-z]|-\d{1,4})?|[a-z]{1,2}|\d\/\d|rear|front|upper|lower)$/i;
const LABELLED =
  /^(?:apartment|apt|unit|suite|ste|bldg|building|lot|space|spc|floor|tower)\b\.? ?#? ?(?:[\w-]*\d[\w-]*|[a-z]{1,2})$/i;
const A_NUMBER = /^(?:#|no\.?|nr\.?|nbr|num\.?|number|house|)$/i;
const A_TOWN = /^\D+[ ,][a-z]{2},? \d{5}(?:-\d{4})?$/i;

const areTicks = (cells: readonly string[]): boolean =>
  cells.every((text) => /^(?:y|n|x|yes|no|true|false)$/i.test(text));
const isPart = (text: string): boolean =>
  IDENTIFIER.test(text) || LABELLED.test(text) || isSuffix(text) || isDirection(text);

/** Works out which of a sheet's columns hold parts of the property's address. */
export class AddressColumns {
  readonly #columns: readonly Column[];
  readonly #cellsOf: CellsOf;

  constructor(columns: readonly Column[], cellsOf: CellsOf) {
    this.#columns = columns;
    this.#cellsOf = cellsOf;
  }

  #has(target: Target): Column | undefined {
    return this.#columns.find((column) => column.target === target);
  }

  get #name(): Column | undefined {
    return this.#has('street_name') ?? this.#has('address');
  }

  /** The street's column has no house numbers, so the address is put together from parts. */
  get #isInParts(): boolean {
    const whole = this.#has('address');
    if (!whole || this.#has('street_name') || this.#has('street_number')) return true;
    const cells = this.#cellsOf(whole);
    return cells.filter((text) => houseNumberIn(text)).length <= cells.length / 2;
  }

  /** Whether such a column lies in that direction, with at most two unmatched columns between. */
  #reaches({ index }: Column, step: 1 | -1, isOfKind: (column?: Column) => boolean): boolean {
    const near = [1, 2, 3].map((distance) => this.#columns[index + distance * step]);
    return isOfKind(near.find((column) => column?.target !== null));
  }

  #isSomeoneElses({ index, heading }: Column): boolean {
    const before = this.#columns.slice(Math.max(index - 3, 0), index);
    const owner = before.findLast(
      (other) => other.target || SOMEONES_ADDRESS.test(other.heading.slice(0, 100)),
    );
    return owner?.target === null || wordsOf(heading).some(namesSomethingElse);
  }

  /** Guesses a part from cells and position: N and S just before the street name are its direction. */
  partIn(column: Column): Target | undefined {
    const [{ index, heading }, cells, name] = [column, this.#cellsOf(column), this.#name];
    if (!name || this.#isSomeoneElses(column)) return undefined;
    if (placeWordOf(heading) && !areTicks(cells) && cells.every((text) => text.length <= 30 && !isDate(text)))
      return 'building_or_lot';
    const isBeside = isOfStreet(this.#columns[index - 1]) || isOfStreet(this.#columns[index + 1]);
    if (!isBeside) return undefined;
    const isBefore = index < name.index;
    let part: Target | undefined;
    if (cells.every(this.#isInParts ? isDirection : isQuadrant))
      part = isBefore ? 'street_prefix' : 'street_direction';
    else if (cells.every(isSuffix)) part = 'street_suffix';
    else if (isBefore && this.#isInParts && A_NUMBER.test(heading) && this.#holdsHouseNumbers(cells))
      part = 'street_number';
    return part && !this.#has(part) ? part : undefined;
  }

  /** A column of 1, 2, 3 may just be row numbers. */
  #holdsHouseNumbers(cells: readonly string[]): boolean {
    return cells.every((text) => /^\d/.test(text)) && cells.some((text, row) => text !== String(row + 1));
  }

  /** The real target of a column whose heading misleads, such as "Address 2" over cities. */
  correctionOf(column: Column): Target | undefined {
    const { index, heading, target } = column;
    const cells = this.#cellsOf(column);
    if (target === 'deal_kind') return this.partIn(column);
    if (target === 'apartment') return cells.every((text) => A_TOWN.test(text)) ? 'locality' : undefined;
    if (target !== 'street_prefix' || /pre|pfx|before|lead/i.test(heading) || this.#has('street_direction'))
      return undefined;
    const last = this.#has('street_suffix') ?? (cells.every(isQuadrant) ? this.#name : undefined);
    return last && index > last.index ? 'street_direction' : undefined;
  }

  /** Whether the address might lack something without this unmatched column. */
  mayBePart(column: Column): boolean {
    const cells = this.#cellsOf(column);
    if (!this.#name || cells.length === 0 || this.#isSomeoneElses(column)) return false;
    if (cells.some((text) => LABELLED.test(text))) return true;
    const [follows, precedes] = [
      this.#reaches(column, -1, isOfAddress),
      this.#reaches(column, 1, isOfAddress),
    ];
    const isAmong = follows && (precedes || this.#reaches(column, 1, isOfTown));
    const words = wordsOf(column.heading);
    const isPlain = words.every((word) => namesAddressPart(word) || isFiller(word));
    const isNamed = words.some(namesAddressPart) && (isPlain || follows || precedes);
    const areParts = cells.filter(isPart).length >= cells.length / 2 && !areTicks(cells);
    if (areParts && (isNamed || isAmong)) return true;
    const mayBeUnit =
      A_NUMBER.test(column.heading) || cells.some((text) => /\d-?[a-z]$|^[a-z]-?\d/i.test(text));
    if (areParts && follows && mayBeUnit) return true;
    if (!this.#isInParts || cells.some((text) => text.length > 12)) return false;
    const mayBeNumber =
      precedes && !this.#has('street_number') && cells.every((text) => /^\d\S*$/.test(text));
    const mayBeWord = (follows || precedes) && cells.some((text) => isSuffix(text) || isDirection(text));
    return (isNamed && !areTicks(cells)) || (follows && precedes) || mayBeNumber || mayBeWord;
  }

  /** Whether two rows that differ in this unmatched column may be two homes. */
  mayTellApart(column: Column): boolean {
    if (this.mayBePart(column)) return true;
    const cells = this.#cellsOf(column);
    return this.#reaches(column, -1, isOfAddress) && !this.#isSomeoneElses(column) && !cells.some(isDate);
  }
}
