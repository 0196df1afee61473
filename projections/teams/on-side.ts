import { type RawBuilder, sql } from 'kysely';
import { SIDES, type Side, sidesOverlap } from '#domain/side.ts';

/** Holds where a column has a side that someone limited to `side` works on. */
export function onSide(column: string, side: Side): RawBuilder<boolean> {
  if (side === 'both') return sql`true`;
  return sql`${sql.ref(column)} = any(${SIDES.filter((other) => sidesOverlap(side, other))})`;
}
