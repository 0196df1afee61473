import type { Instant } from '../calendar/dates.ts';
import { refuse } from '../decision.ts';
import { type Billing, isRenewing, type Subscription } from '../identity/account-billing.ts';
import { TRIAL_DAYS } from './plans.ts';

/** `free` is a server with billing off. `cancelled` is cancelled but still active. */
export const ACCESS_STATES = ['free', 'trial', 'active', 'cancelled', 'payment_failed', 'lapsed'] as const;

export interface Access {
  state: (typeof ACCESS_STATES)[number];
  /** Whether the agent and their team may list, create and archive contracts. */
  allowed: boolean;
  /** When access ends, or when the subscription renews if it is set to. */
  until: Instant | null;
  /** Set only if the trial ends after the paid period. */
  trial_until?: Instant;
}

export const FREE_ACCESS: Access = { state: 'free', allowed: true, until: null };

export const NOT_SUBSCRIBED = refuse('unpaid', 'You have not subscribed to Closing Countdown');

/**
 * Stripe charges a renewal some time after its period begins, and its webhook can be late. So a subscription
 * with no failed payment keeps access for this long past its paid period.
 */
const RENEWAL_GRACE_DAYS = 7;

const daysAfter = (instant: Instant, days: number): Instant =>
  new Date(Date.parse(instant) + days * 86_400_000).toISOString();

const later = (a: Instant, b: Instant): Instant => (a > b ? a : b);

/** When a subscription stops giving access, unless it is renewed. Null if it was never paid. */
function coveredUntil({ standing, paid, endsAt }: Subscription): Instant | null {
  if (!paid) return null;
  const limit = standing === 'paid' ? daysAfter(paid.through, RENEWAL_GRACE_DAYS) : paid.through;
  return endsAt && endsAt < limit ? endsAt : limit;
}

export function accessOf(
  { openedAt, billing }: { openedAt: Instant; billing: Billing },
  billingSince: Instant,
  now: Instant,
): Access {
  const covering = billing.subscriptions.flatMap((subscription) => {
    const until = coveredUntil(subscription);
    return until && until > now ? [{ subscription, until }] : [];
  });
  const trialEnd = daysAfter(later(openedAt, billingSince), TRIAL_DAYS);
  const trialBeyond = (paidEnd: Instant): Pick<Access, 'trial_until'> =>
    trialEnd > paidEnd ? { trial_until: trialEnd } : {};

  const paid = covering.find(({ subscription }) => isRenewing(subscription))?.subscription.paid;
  if (paid) return { state: 'active', allowed: true, until: paid.through, ...trialBeyond(paid.through) };

  const ends = covering
    .filter(({ subscription }) => subscription.standing === 'paid')
    .map(({ until }) => until);
  if (ends.length > 0) {
    const end = ends.reduce(later);
    return { state: 'cancelled', allowed: true, until: later(end, trialEnd), ...trialBeyond(end) };
  }

  const until = covering.map((each) => each.until).reduce(later, trialEnd);
  const allowed = until > now;
  const failed = billing.subscriptions.some(({ standing }) => standing === 'payment-failed');
  const state = failed ? 'payment_failed' : allowed ? 'trial' : 'lapsed';
  return { state, allowed, until: allowed ? until : null };
}
