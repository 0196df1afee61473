import { z } from 'zod';
import { directionProblem, MAX_DAYS, RULE_IDS, type RuleId } from './rules.ts';

export const DAYS = `Days must be a whole number, at most ${MAX_DAYS} either way`;

export const ruleId = z.enum(RULE_IDS, `Rule must be one of ${RULE_IDS.join(', ')}`);
export const days = z.int(DAYS).min(-MAX_DAYS, DAYS).max(MAX_DAYS, DAYS);
export const cutOffTime = z
  .string('A cut-off must be a time, written HH:mm')
  .regex(/^(?:[01]\d|2[0-3]):[0-5]\d$/);

/** A refinement: the rule must allow counting in the direction of `days`. */
export const countsThatWay = z.superRefine<{ rule: RuleId; days: number | null }>((timing, context) => {
  const message = directionProblem(timing.rule, timing.days ?? 0);
  if (message) context.addIssue({ code: 'custom', message, path: ['days'] });
});
