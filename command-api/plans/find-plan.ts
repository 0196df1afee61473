import { z } from 'zod';
import { BUILT_IN_PLANS } from '#domain/plans/built-in-plans.ts';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import type { VersionedPlan } from '#domain/plans/plan.ts';
import type { SavedPlans } from '#event-store/repositories.ts';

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
