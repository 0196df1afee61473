import { accept, type Decision, refuse } from '../../decision.ts';
import type { TeamMember } from '../../identity/account.ts';
import { refuseStale } from '../../merge.ts';
import { sameJson } from '../../same-json.ts';
import { refuseSteps } from '../check-steps.ts';
import type { PlanInput } from '../input.ts';
import type { Plan } from '../plan.ts';
import { refuseMessages, withMessages, withoutOrphans } from '../plan-message.ts';
import { refuseTodos } from '../plan-todo.ts';
import type { SavedPlan, SavedPlanEvent } from './saved-plan.ts';

export interface Caller {
  email: string;
  /** The team of the plan's agent. */
  team: readonly TeamMember[];
}

export const NOT_YOUR_PLANS = refuse('forbidden', "Only an agent and their team can use the agent's plans");
const NO_SUCH_PLAN = refuse('not-found', 'There is no such plan');

export function mayUsePlansOf(agentEmail: string, { email, team }: Caller): boolean {
  return email === agentEmail || team.some((member) => member.email === email);
}

interface SavePlan {
  agentEmail: string;
  plan: PlanInput & { id: string };
  /** The version that the edit began from. */
  version: number | undefined;
}

/** A step that names no audience keeps the one that it has, and a new one starts with the team. */
function withAudiences(given: SavePlan['plan'], old: Plan | undefined): Plan {
  const steps = given.steps.map((step) => ({
    ...step,
    audience: step.audience ?? old?.steps.find(({ id }) => id === step.id)?.audience ?? 'team',
  }));
  return { ...given, steps };
}

export function savePlan(
  saved: SavedPlan | null,
  { agentEmail, plan: given, version }: SavePlan,
  caller: Caller,
): Decision<SavedPlanEvent> {
  if (!mayUsePlansOf(saved?.agentEmail ?? agentEmail, caller)) return NOT_YOUR_PLANS;
  const {
    todos = saved?.plan.todos ?? [],
    messages: named = saved?.plan.messages,
    ...rest
  } = withAudiences(given, saved?.plan);
  const messages = named && withoutOrphans(named, rest.steps, saved?.plan);
  const plan = { ...rest, ...(todos.length > 0 && { todos }), ...(messages && { messages }) };
  const refused =
    refuseSteps(plan.steps) ?? refuseTodos(todos, plan.steps) ?? refuseMessages(messages ?? [], plan.steps);
  if (refused) return refused;
  if (!saved) return accept({ type: 'PlanCreated', data: { agentEmail, plan } });
  if (saved.retired) return NO_SUCH_PLAN;
  if (sameJson(withMessages(saved.plan), withMessages(plan))) return accept();
  if ((version ?? saved.version) !== saved.version) {
    return refuseStale('Someone else changed this plan while you were editing it', {
      yours: version,
      theirs: saved.version,
    });
  }
  return accept({ type: 'PlanRevised', data: { plan } });
}

export function retirePlan(
  saved: SavedPlan | null,
  caller: Caller,
  version?: number,
): Decision<SavedPlanEvent> {
  if (!saved) return NO_SUCH_PLAN;
  if (!mayUsePlansOf(saved.agentEmail, caller)) return NOT_YOUR_PLANS;
  if (saved.retired) return accept();
  if ((version ?? saved.version) !== saved.version)
    return refuseStale('Someone else has changed this plan since you looked at it', {
      yours: version,
      theirs: saved.version,
    });
  return accept({ type: 'PlanRetired', data: {} });
}
