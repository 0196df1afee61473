import { type Merged, mergeFields, within } from './three-way-merge.ts';

/** The base list, ours and theirs. */
export type ThreeLists<Item> = [Item[], Item[], Item[]];

interface Wording<Item> {
  label(item: Item): string;
  show(item: Item): string;
}

/** Merges item by item. One that both changed, or that one changed and the other removed, is a conflict. */
export function mergeById<Item extends { id: string }>(
  [base, mine, theirs]: ThreeLists<Item>,
  tries: readonly Item[][],
  { label, show }: Wording<Item>,
): Merged<Item[]> {
  type ById = Record<string, Item | null>;
  const all = [...theirs, ...mine, ...base];
  const ids = [...new Set(all.map(({ id }) => id))];
  const byId = (items: readonly Item[]): ById =>
    Object.fromEntries(ids.map((id) => [id, items.find((item) => item.id === id) ?? null]));
  const listOf = (items: ById): Item[] => ids.flatMap((id) => items[id] ?? []);

  const { draft, conflicts } = mergeFields(
    Object.fromEntries(all.map((item) => [item.id, label(item)])),
    { base: byId(base), yours: byId(mine), theirs: byId(theirs), tries: tries.map(byId) },
    (items, id) => (items[id] ? show(items[id]) : 'Removed'),
  );
  return {
    draft: listOf(draft),
    conflicts: conflicts.map((conflict) =>
      within(conflict, (items: Item[], change) => listOf(change(byId(items)))),
    ),
  };
}
