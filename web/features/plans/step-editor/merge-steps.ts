import { sameJson } from '#domain/same-json.ts';
import { newId } from '../../server/idempotency.ts';
import { type StepDraft, titleOf } from './step-draft.ts';

/** Something that two people changed in different ways. The typing here is kept until `takeTheirs` is applied. */
export interface Clash<Value> {
  about: string;
  takeTheirs(value: Value): Value;
}

export interface Merged<Value> {
  value: Value;
  clashes: Clash<Value>[];
}

/** Field by field: their change where there was none here, and a clash where both made one. */
export function mergeFields<Value, Key extends keyof Value>(
  [base, mine, theirs]: [Value, Value, Value],
  fields: Record<Key, string>,
): Merged<Value> {
  const value = { ...mine };
  const clashes: Clash<Value>[] = [];
  for (const key of Object.keys(fields) as Key[]) {
    if (sameJson(mine[key], base[key])) value[key] = theirs[key];
    else if (!sameJson(theirs[key], base[key]) && !sameJson(theirs[key], mine[key])) {
      const quoted = typeof theirs[key] === 'string' ? ` to "${theirs[key]}"` : '';
      clashes.push({
        about: `changed ${fields[key]}${quoted}`,
        takeTheirs: (current) => ({ ...current, [key]: theirs[key] }),
      });
    }
  }
  return { value, clashes };
}

const STEP_FIELDS = {
  title: 'the title',
  meaning: 'the plain words',
  responsible: 'who is responsible',
  kind: 'the kind',
  audience: 'who sees it',
  document: 'whether it requires a document',
  timing: 'the timing',
  date: 'the date',
  cutOff: 'the cut-off',
  only: 'when it applies',
  written: 'whether its days are asked for',
  doubt: 'the unconfirmed point',
};

const find = <S extends { id: string }>(steps: readonly S[], id: string): S | undefined =>
  steps.find((step) => step.id === id);

/** Adds each of `extras` behind the step that it follows in `source`. */
export function weave<S extends { id: string }>(
  steps: readonly S[],
  extras: readonly S[],
  source: readonly S[],
): S[] {
  const woven = [...steps];
  let place = 0;
  for (const { id } of source) {
    const index = woven.findIndex((step) => step.id === id);
    const extra = find(extras, id);
    if (index >= 0) place = index + 1;
    else if (extra) woven.splice(place++, 0, extra);
  }
  return woven;
}

function withNewId(steps: readonly StepDraft[], old: string, id: string): StepDraft[] {
  return steps.map((step) => {
    const { anchor } = step.timing;
    if (step.id === old) return { ...step, id };
    const follows = typeof anchor === 'object' && anchor?.step === old;
    return follows ? { ...step, timing: { ...step.timing, anchor: { ...anchor, step: id } } } : step;
  });
}

/** Lays what was typed here over a list that someone else has saved since. Nothing typed is dropped. */
export function mergeSteps(base: StepDraft[], mine: StepDraft[], theirs: StepDraft[]): Merged<StepDraft[]> {
  const clashes: Clash<StepDraft[]>[] = [];
  const revived: [string, string][] = [];
  const kept = mine.flatMap((step): StepDraft[] => {
    const [old, other] = [find(base, step.id), find(theirs, step.id)];
    if (!old) return [step];
    if (!other) {
      if (sameJson(step, old)) return [];
      // A removed step's id is never used again.
      const id = newId();
      revived.push([step.id, id]);
      clashes.push({
        about: `removed "${titleOf(old)}", which you changed`,
        takeTheirs: (steps) => steps.filter((each) => each.id !== id),
      });
      return [step];
    }
    const merged = mergeFields([old, step, other], STEP_FIELDS);
    for (const { about, takeTheirs } of merged.clashes) {
      clashes.push({
        about: `${about} on "${titleOf(old)}"`,
        takeTheirs: (steps) => steps.map((each) => (each.id === step.id ? takeTheirs(each) : each)),
      });
    }
    return [merged.value];
  });
  for (const other of theirs) {
    const old = find(base, other.id);
    if (old && !find(mine, other.id) && !sameJson(old, other)) {
      clashes.push({
        about: `changed "${titleOf(old)}", which you removed`,
        takeTheirs: (steps) => weave(steps, [other], theirs),
      });
    }
  }

  const added = theirs.filter(({ id }) => !find(base, id));
  const orderIn = (steps: StepDraft[], others: StepDraft[]): string[] =>
    steps.flatMap(({ id }) => (find(others, id) ? id : []));
  const inTheirOrder = theirs.flatMap(({ id }) => find(kept, id) ?? find(added, id) ?? []);
  const ordered = sameJson(orderIn(mine, base), orderIn(base, mine))
    ? weave(inTheirOrder, kept, mine)
    : weave(kept, added, theirs);
  return { value: revived.reduce((steps, [old, id]) => withNewId(steps, old, id), ordered), clashes };
}
