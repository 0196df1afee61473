import { MAX_DAYS, RULES, type RuleId } from '#domain/plans/deadlines/rules.ts';

/** A count as people say it: "3 days before", and never "-3 days". */
export interface TypedCount {
  days: string;
  back: boolean;
  rule: RuleId;
}

export const WHOLE_DAYS = `Days must be a whole number from 0 to ${MAX_DAYS}`;

/** The days as the rules take them, or nothing while the text is not a number of days. */
export function daysOf({ days, back }: Pick<TypedCount, 'days' | 'back'>): number | undefined {
  if (!/^\d+$/.test(days.trim()) || Number(days) > MAX_DAYS) return undefined;
  return back ? 0 - Number(days) : Number(days);
}

/** A rule that counts only one way brings its direction with it. */
export function withRule(count: TypedCount, rule: RuleId): TypedCount {
  const { direction } = RULES[rule];
  return { ...count, rule, back: direction === 'both' ? count.back : direction === 'before' };
}
