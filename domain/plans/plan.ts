/** What a step's days are counted from. */
export type Anchor = 'acceptance' | 'closing' | { step: string };

/** How a step's due date is worked out. Negative `days` count back. */
export interface Timing {
  anchor: Anchor;
  days: number;
}

/** Who sees a step: the agent's team, the team and the clients it represents, or everyone on the contract. */
export const AUDIENCES = ['team', 'our-side', 'everyone'] as const;
export type Audience = (typeof AUDIENCES)[number];

/**
 * What a step is to the contract. The due date of the `closing` step is the closing date,
 * and that of a `with-closing` step always equals it.
 */
export const STEP_ROLES = ['acceptance', 'task', 'closing', 'with-closing'] as const;
export type StepRole = (typeof STEP_ROLES)[number];

export interface PlanStep {
  /** Permanent, and the same on every contract made from the plan. */
  id: string;
  title: string;
  role: StepRole;
  timing: Timing;
  audience: Audience;
}

/** The steps that a new contract starts with. A contract keeps its own copy of them. */
export interface Plan {
  id: string;
  name: string;
  steps: PlanStep[];
}
