import { z } from 'zod';
import { fold } from '#domain/aggregate.ts';
import { BUILT_IN_PLANS } from '#domain/plans/built-in-plans.ts';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import type { VersionedPlan } from '#domain/plans/plan.ts';
import { savedPlanAggregate } from '#domain/plans/saved/saved-plan.ts';
import { startingPlan } from '#domain/plans/suggested-plan.ts';
import type { SavedPlans } from '#event-store/repositories.ts';
import { listSavedPlans, plansLastUsed } from '#projections/plans/list-plans.ts';
import type { Dependencies } from '../dependencies.ts';

/** A built-in plan, or one of this agent's own. No id means the default. */
export async function findPlan(
  plans: SavedPlans,
  agentEmail: string,
  id?: string | null,
): Promise<VersionedPlan | undefined> {
  if (!id) return DEFAULT_PLAN;
  if (!z.guid().safeParse(id).success) return BUILT_IN_PLANS.find((plan) => plan.id === id);
  const saved = await plans.load(id.toLowerCase());
  return saved?.agentEmail === agentEmail && !saved.retired
    ? { ...saved.plan, version: saved.version }
    : undefined;
}

/** The plan that a contract's steps came from, even if it has been retired or the contract reassigned since. */
export async function planOf(plans: SavedPlans, id: string): Promise<VersionedPlan> {
  const builtIn = BUILT_IN_PLANS.find((plan) => plan.id === id);
  if (builtIn) return builtIn;
  const saved = await plans.load(id);
  if (!saved) throw new Error(`The plan ${id} of a contract is not in the log.`);
  return { ...saved.plan, version: saved.version };
}

/** A saved plan as of a version. Undefined for a built-in plan. */
export async function savedPlanAt(
  plans: SavedPlans,
  { id, version }: { id: string; version?: number | undefined },
): Promise<VersionedPlan | undefined> {
  const saved = version && fold(savedPlanAggregate, (await plans.events(id)).slice(0, version));
  return saved ? { ...saved.plan, version } : undefined;
}

/** For each state, the plan that a new contract of this agent's starts on. */
export async function suggestPlans(
  { db }: Pick<Dependencies, 'db'>,
  agentEmail: string,
): Promise<(state: string) => VersionedPlan> {
  const [saved, lastUsed] = await Promise.all([
    listSavedPlans(db, agentEmail),
    plansLastUsed(db, agentEmail),
  ]);
  const own = saved.map(({ plan, version }) => ({ ...plan, version }));
  return (state) =>
    startingPlan(
      state,
      own.find(({ id }) => id === lastUsed[state]),
    );
}
