import type { PlanId, Terms } from '../identity/account-billing.ts';
import { PLAN_IDS } from '../identity/account-billing.ts';

export const PLANS: Record<PlanId, { cents: number; interval: 'year' | 'month' }> = {
  annual: { cents: 9999, interval: 'year' },
  monthly: { cents: 999, interval: 'month' },
};

export const TRIAL_DAYS = 60;

export const isPlanId = (text: unknown): text is PlanId => PLAN_IDS.some((id) => id === text);

export function discountedCents({ cents, percentOff, centsOff }: Omit<Terms, 'plan'>): number {
  return Math.max(0, cents - Math.round((cents * (percentOff ?? 0)) / 100) - (centsOff ?? 0));
}
