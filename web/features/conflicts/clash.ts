import { threeWayMerge, type Versions } from '#domain/merge.ts';
import { sameJson } from '#domain/same-json.ts';

/** Something that two people changed in different ways. The typing here is kept until another choice is applied. */
export interface Clash<Draft> {
  label: string;
  yours: string;
  theirs: string;
  takeTheirs(draft: Draft): Draft;
  /** For two texts that can stand one after the other. The question then starts on this. */
  keepBoth?: ((draft: Draft) => Draft) | undefined;
  /** Keeping yours would undo a removal or a reinstatement, so the question starts on theirs. */
  startsOnTheirs?: boolean;
}

/** What was typed, laid over a newer version. */
export interface Merged<Draft> {
  draft: Draft;
  clashes: Clash<Draft>[];
}

/** A clash in a part of a draft, as a clash in the whole. */
export function within<Whole, Part>(
  clash: Clash<Part>,
  apply: (whole: Whole, change: (part: Part) => Part) => Whole,
): Clash<Whole> {
  const { takeTheirs, keepBoth } = clash;
  return {
    ...clash,
    takeTheirs: (whole) => apply(whole, takeTheirs),
    keepBoth: keepBoth && ((whole) => apply(whole, keepBoth)),
  };
}

/** The fields that hold several lines of prose. A step's field may have the step's id and a colon before it. */
const PROSE = /(^|:)(comments|internal_note|details|basis)$/;

/** What both began with is said once. */
function joinTexts(base: string, yours: string, theirs: string): string {
  const bothAdded = [yours, theirs].every(
    (text) => text.startsWith(base) && !/^[\p{L}\p{N}]/u.test(text.slice(base.length)),
  );
  return `${theirs}\n\n${(bothAdded ? yours.slice(base.length) : yours).trim()}`;
}

interface FormVersions<Draft> extends Versions<Draft> {
  /** This form's earlier tries, of which one was stored although its answer was lost. */
  tries?: readonly Draft[] | undefined;
}

/**
 * Field by field: their change where there was none here, and a clash where both made one. What an earlier try stored
 * is nobody else's change, so it gives way to the typing, even where that has gone back to what it began from.
 */
export function mergeFields<Draft extends object, Field extends keyof Draft & string>(
  labels: Record<Field, string>,
  { base, yours, theirs, tries = [] }: FormVersions<Draft>,
  show: (draft: Draft, field: Field) => string = (draft, field) => String(draft[field] ?? ''),
): Merged<Draft> {
  const fields = Object.keys(labels) as Field[];
  // The server tidies what it stores, such as the spaces around a text and the commas in a price.
  const isStored = (draft: Draft, field: Field): boolean =>
    sameJson(draft[field], theirs[field]) ||
    (typeof draft[field] === 'string' && show(draft, field).trim() === show(theirs, field).trim());
  const triedAt = (field: Field): Draft[] => tries.filter((tried) => !sameJson(tried[field], base[field]));
  const begunFrom = (field: Field): Draft => {
    if (triedAt(field).some((tried) => isStored(tried, field))) return theirs;
    return sameJson(theirs[field], base[field])
      ? base
      : (triedAt(field).find((tried) => !sameJson(tried[field], yours[field])) ?? base);
  };
  const start = { ...base, ...Object.fromEntries(fields.map((field) => [field, begunFrom(field)[field]])) };
  const { merged, clashing } = threeWayMerge(fields, { base: start, yours, theirs });
  return {
    draft: merged,
    clashes: clashing
      .filter((field) => !isStored(merged, field))
      .map((field) => {
        const [mine, other] = [show(merged, field), show(theirs, field)];
        const keepBoth = (draft: Draft): Draft => ({
          ...draft,
          [field]: joinTexts(show(base, field), mine, other),
        });
        return {
          label: labels[field],
          yours: mine,
          theirs: other,
          takeTheirs: (draft) => ({ ...draft, [field]: theirs[field] }),
          keepBoth: PROSE.test(field) && mine.trim() && other ? keepBoth : undefined,
        };
      }),
  };
}
