import { type Breach, breach } from './guarantees.ts';

/** Each view's rows, as JSON. */
export type Rows = Map<string, string[]>;

export function checkViews(live: Rows, rebuilt: Rows): Breach[] {
  return [...live].flatMap(([view, rows]) => {
    const fresh = rebuilt.get(view) ?? [];
    const [had, has] = [new Set(rows), new Set(fresh)];
    return [
      ...rows.filter((row) => !has.has(row)).map((row) => `${view} had a row that a rebuild lacks: ${row}`),
      ...fresh.filter((row) => !had.has(row)).map((row) => `${view} lacked a row that a rebuild has: ${row}`),
    ].map((detail) => breach('views', detail));
  });
}
