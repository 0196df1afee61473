import { type RawBuilder, sql } from 'kysely';
import { SIDES, type Side, sidesOverlap } from '#domain/side.ts';

/** SQL condition: someone limited to `side` may work on the side in `column`. */
export function onSide(column: string, side: Side): RawBuilder<boolean> {
  if (side === 'both') return sql`true`;
  return sql`${sql.ref(column)} = any(${SIDES.filter((other) => sidesOverlap(side, other))})`;
}
