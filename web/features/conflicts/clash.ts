import { threeWayMerge, type Versions } from '#domain/merge.ts';

/** Something that two people changed in different ways. The typing here is kept until `takeTheirs` is applied. */
export interface Clash<Draft> {
  label: string;
  yours: string;
  theirs: string;
  takeTheirs(draft: Draft): Draft;
  /** Keeping yours would undo a removal or a reinstatement, so the question starts on theirs. */
  startsOnTheirs?: boolean;
}

/** What was typed, laid over a newer version. */
export interface Merged<Draft> {
  draft: Draft;
  clashes: Clash<Draft>[];
}

/** Field by field: their change where there was none here, and a clash where both made one. */
export function mergeFields<Draft extends object, Field extends keyof Draft & string>(
  labels: Record<Field, string>,
  versions: Versions<Draft>,
  show: (draft: Draft, field: Field) => string = (draft, field) => String(draft[field] ?? ''),
): Merged<Draft> {
  const { theirs } = versions;
  const { merged, clashing } = threeWayMerge(Object.keys(labels) as Field[], versions);
  return {
    draft: merged,
    clashes: clashing.map((field) => ({
      label: labels[field],
      yours: show(merged, field),
      theirs: show(theirs, field),
      takeTheirs: (draft) => ({ ...draft, [field]: theirs[field] }),
    })),
  };
}
