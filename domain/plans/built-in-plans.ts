import { DEFAULT_PLAN } from './default-plan.ts';
import type { Plan } from './plan.ts';
import { withMessages } from './plan-message.ts';
import * as STATES from './states/index.ts';

export const BUILT_IN_PLANS: readonly Plan[] = [
  DEFAULT_PLAN,
  ...Object.values(STATES).flatMap(({ PLANS }) => PLANS.map(withMessages)),
];

export const STATE_COUNT = Object.keys(STATES).length;
