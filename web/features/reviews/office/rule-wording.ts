import { type ChecklistRule, DUE_STEP_LABELS } from '#domain/contracts/checklist/rule.ts';
import { FINANCING_LABELS } from '#domain/plans/plan.ts';
import type { Side } from '#domain/side.ts';

export const SIDE_WORDS: Record<Side, string> = {
  buyer: 'We represent the buyer',
  seller: 'We represent the seller',
  both: 'We represent both',
};

/** Which files need the document, and when. */
export function describeRule({ states, sides, financings, hoa, dueStep }: ChecklistRule): string {
  const conditions = [
    states.join(', '),
    sides
      .map((side, index) => (index === 0 ? SIDE_WORDS[side] : SIDE_WORDS[side].replace('We represent ', '')))
      .join(' or '),
    financings.map((each) => FINANCING_LABELS[each]).join(' or '),
    hoa !== null && (hoa ? 'With an HOA' : 'With no HOA'),
  ].filter(Boolean);
  return [
    ...(conditions.length > 0 ? conditions : ['Every file']),
    ...(dueStep ? [`Due: ${DUE_STEP_LABELS[dueStep]}`] : []),
  ].join(' · ');
}
