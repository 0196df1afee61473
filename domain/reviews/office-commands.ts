import type { Brokerage, BrokerageEvent } from '../brokerages/brokerage.ts';
import { NOT_ITS_BROKER } from '../brokerages/membership.ts';
import type { ChecklistRule } from '../contracts/checklist/rule.ts';
import { differing } from '../contracts/edit/differing.ts';
import { accept, type Decision, refuseField } from '../decision.ts';
import { conflictsIn, refuseConflicts, refuseStale, threeWayMerge } from '../merge.ts';
import { sameJson } from '../same-json.ts';
import { isBrokerOf } from '../teams/roster.ts';
import { type ChecklistInput, POLICY_LABELS, type PolicyInput, type RuleInput } from './input.ts';

type Outcome = Decision<BrokerageEvent>;

const distinct = <Value>(values: Value[]): Value[] => [...new Set(values)];

export function toRule({
  item_id,
  name,
  states,
  sides,
  financings,
  hoa,
  due_step,
}: RuleInput): ChecklistRule {
  return {
    id: item_id,
    name,
    states: distinct(states),
    sides: distinct(sides),
    financings: distinct(financings),
    hoa,
    dueStep: due_step,
  };
}

export function toRuleRecord({ id, dueStep, ...rule }: ChecklistRule): RuleInput {
  return { item_id: id, ...rule, due_step: dueStep };
}

export function changeChecklist(
  brokerage: Brokerage | null,
  { items, version, reason }: ChecklistInput,
  caller: string,
): Outcome {
  if (!brokerage || !isBrokerOf(brokerage, caller)) return NOT_ITS_BROKER;
  const rules = items.map(toRule);
  const twice = rules.findIndex(({ id }, index) => rules.findIndex((first) => first.id === id) < index);
  if (twice >= 0) return refuseField(`items.${twice}.item_id`, 'Two items have the same item_id');
  const { checklist } = brokerage;
  if (checklist.version > 0 && sameJson(rules, checklist.rules)) return accept();
  if (version !== undefined && version !== checklist.version) {
    return refuseStale(
      'Nothing was saved, because another broker changed the checklist while you were editing',
      {
        yours: version,
        theirs: checklist.version,
      },
    );
  }
  return accept({ type: 'ChecklistChanged', data: { rules, reason } });
}

export function changePolicy(
  brokerage: Brokerage | null,
  { was, ...edit }: PolicyInput,
  caller: string,
): Outcome {
  if (!brokerage || !isBrokerOf(brokerage, caller)) return NOT_ITS_BROKER;
  const theirs = { review_days: brokerage.reviewDays, keep_years: brokerage.keepYears };
  const versions = { base: { ...theirs, ...was }, yours: edit, theirs };
  const conflicts = conflictsIn(POLICY_LABELS, versions);
  if (conflicts.length > 0) return refuseConflicts(conflicts);
  const { merged } = threeWayMerge<typeof edit, keyof typeof edit>(['review_days', 'keep_years'], versions);
  const wanted = { reviewDays: merged.review_days, keepYears: merged.keep_years };
  const changes = differing(['reviewDays', 'keepYears'], wanted, brokerage);
  return Object.keys(changes).length > 0 ? accept({ type: 'PolicyChanged', data: changes }) : accept();
}
