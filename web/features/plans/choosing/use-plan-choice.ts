import { useState } from 'react';
import { type Control, type FieldValues, useWatch } from 'react-hook-form';
import type { NewContract } from '#domain/contract/input.ts';
import type { KeyDates } from '#domain/contract/schedule/key-dates.ts';
import { schedulePlan } from '#domain/contract/schedule/schedule-plan.ts';
import { stepsFor, type Term, takesTerms } from '#domain/contract/schedule/terms.ts';
import type { Step } from '#domain/contract/step.ts';
import { BUILT_IN_PLANS } from '#domain/plans/built-in-plans.ts';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import type { Financing, Plan, PlanStep, VersionedPlan } from '#domain/plans/plan.ts';
import { keyDatesOf } from '../../contract-editing/values.ts';
import { usePlansQuery } from '../api.ts';
import { readTerm, type TypedTerm, untouchedTerm } from './typed-terms.ts';

interface Chosen {
  planId: string | null;
  financing: Financing | null;
  hoa: boolean;
  /** By plan and step, so that one form's days never slip into another's. */
  terms: Record<string, TypedTerm>;
}

const UNTOUCHED: Chosen = { planId: null, financing: null, hoa: false, terms: {} };

export interface PlanChoice {
  /** The property's, or blank. */
  state: string;
  offered: readonly Plan[];
  plan: Plan;
  lastUsed: string | undefined;
  /** The team's own plans cannot be loaded. */
  unavailable: boolean;
  /** Those that the financing and the HOA switch on. */
  steps: PlanStep[];
  /** With the closing as its rule moves it. Null until both dates are typed. */
  dates: KeyDates | null;
  scheduled: Step[];
  /** By step id. The contract cannot be made while there are any. */
  problems: Map<string, string>;
  touched: boolean;
  request: Pick<NewContract, 'plan' | 'plan_version' | 'terms'> & Pick<Chosen, 'financing' | 'hoa'>;
  reload(): void;
  choose(changes: Partial<Omit<Chosen, 'terms'>>): void;
  termOf(step: PlanStep): TypedTerm;
  setTerm(step: PlanStep, term: TypedTerm): void;
}

/** The plan of a new contract and what is written into it, dated by the code that the server will run. */
export function usePlanChoice(
  agentEmail: string,
  control: Control<FieldValues, unknown, NewContract>,
): PlanChoice {
  const [state, acceptance, closing] = useWatch({
    control,
    name: ['state', 'contract_acceptance_date', 'closing_date'],
  });
  const { currentData, isError, refetch } = usePlansQuery(agentEmail, {
    refetchOnMountOrArgChange: true,
    refetchOnFocus: true,
  });
  const [chosen, setChosen] = useState(UNTOUCHED);
  const { financing, hoa } = chosen;

  const plans: readonly VersionedPlan[] = currentData?.Items ?? BUILT_IN_PLANS;
  const offered = plans.filter((each) => each.state === null || each.state === state);
  const lastUsed = currentData?.last_used[state];
  const plan: VersionedPlan =
    offered.find(({ id }) => id === chosen.planId) ??
    offered.find(({ id }) => id === lastUsed) ??
    DEFAULT_PLAN;
  const steps = stepsFor(plan, chosen);
  const keyOf = (step: PlanStep): string => `${plan.id} ${step.id}`;
  const termOf = (step: PlanStep): TypedTerm => chosen.terms[keyOf(step)] ?? untouchedTerm(step);

  const terms: Record<string, Term> = {};
  const mistyped = new Map<string, string>();
  for (const step of steps.filter(takesTerms)) {
    const term = readTerm(step, termOf(step));
    if (typeof term === 'string') mistyped.set(step.id, term);
    else if (keyOf(step) in chosen.terms) terms[step.id] = term;
  }

  // A mistyped step counts as a blank, so that neither it nor what follows it shows a date that was not meant.
  const blanked = steps.map((step) =>
    mistyped.has(step.id) ? { ...step, timing: { ...step.timing, days: null } } : step,
  );
  const typedDates = keyDatesOf(acceptance, closing);
  const schedule =
    typedDates && schedulePlan({ ...plan, steps: blanked }, { ...typedDates, financing, hoa, terms });
  const closingStep = schedule?.steps.find(({ role }) => role === 'closing');

  return {
    state,
    offered,
    plan,
    lastUsed,
    unavailable: isError && !currentData,
    steps,
    dates: typedDates && { ...typedDates, closing: closingStep?.dueDate ?? typedDates.closing },
    scheduled: schedule?.steps ?? [],
    problems: new Map([...(schedule?.problems ?? []), ...mistyped]),
    touched: chosen !== UNTOUCHED,
    request: { plan: plan.id, plan_version: plan.version ?? null, financing, hoa, terms },
    reload: refetch,
    choose: (changes) => setChosen({ ...chosen, ...changes }),
    termOf,
    setTerm: (step, term) => setChosen({ ...chosen, terms: { ...chosen.terms, [keyOf(step)]: term } }),
  };
}
