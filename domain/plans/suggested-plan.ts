import { BUILT_IN_PLANS } from './built-in-plans.ts';
import { FINANCED, step } from './common-steps.ts';
import type { RuleId } from './deadlines/rules.ts';
import { DEFAULT_PLAN } from './default-plan.ts';
import type { Plan, PlanStep } from './plan.ts';

/** The 13 steps are this state's own workflow. */
const HOME_OF_THE_DEFAULT = 'AZ';

/** The built-in plan that a contract in this state starts on. */
export function suggestedPlan(state: string): Plan {
  if (state === HOME_OF_THE_DEFAULT) return DEFAULT_PLAN;
  return BUILT_IN_PLANS.find((plan) => plan.state === state) ?? DEFAULT_PLAN;
}

/** A team that made a plan of its own for the state, and used it there last, starts on that. */
export function startingPlan<P extends Plan>(state: string, lastUsed: P | undefined): P | Plan {
  const builtIn = suggestedPlan(state);
  if (!lastUsed || BUILT_IN_PLANS.some(({ id }) => id === lastUsed.id)) return builtIn;
  return lastUsed.state === state || (lastUsed.state === null && builtIn === DEFAULT_PLAN)
    ? lastUsed
    : builtIn;
}

/** The rule by which most of a plan's deadlines are counted, and so the one for a deadline that the plan lacks. */
export function usualRule({ steps }: Plan): RuleId {
  const rules = steps.filter(({ kind }) => kind === 'deadline').map(({ timing }) => timing.rule);
  const uses = (rule: RuleId): number => rules.filter((each) => each === rule).length;
  return rules.toSorted((one, other) => uses(other) - uses(one))[0] ?? 'calendar';
}

function contractDeadlines(statePlan: Plan): PlanStep[] {
  const rule = usualRule(statePlan);
  const inspectionRule = statePlan.steps.find(({ id }) => id === 'inspection')?.timing.rule ?? rule;
  return [
    step(
      'inspection-deadline',
      'Inspection period ends',
      'buyer',
      ['acceptance', null, inspectionRule],
      'The last day for the buyer to act on what the inspections found.',
    ),
    step(
      'financing-deadline',
      'Financing contingency ends',
      'buyer',
      ['acceptance', null, rule],
      'The last day for the buyer to cancel because they cannot get the loan.',
      FINANCED,
    ),
    step(
      'appraisal-deadline',
      'Appraisal contingency ends',
      'buyer',
      ['acceptance', null, rule],
      'The last day for the buyer to cancel over a low appraisal.',
      FINANCED,
    ),
  ];
}

/**
 * A plan as it applies in a state. Outside Arizona no contract has the deadlines of the 13 steps, so they are targets,
 * and the contract's own are asked for.
 */
export function planIn<P extends Plan>(plan: P, state: string): P {
  const isAdapted = plan.steps.some(({ id }) => id === 'inspection-deadline');
  if (plan.id !== DEFAULT_PLAN.id || state === HOME_OF_THE_DEFAULT || isAdapted) return plan;
  const steps = DEFAULT_PLAN.steps.flatMap((each): PlanStep[] => {
    // The closing is the contract's own date, and the Closing Disclosure is federal law.
    const binds = each.role === 'closing' || each.id === 'closing-disclosure';
    const own = binds ? each : { ...each, kind: 'target' as const };
    return each.id === 'appraisal' ? [own, ...contractDeadlines(suggestedPlan(state))] : [own];
  });
  return { ...plan, steps };
}
