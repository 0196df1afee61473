import type { Instant } from '#domain/calendar/dates.ts';
import type { Billing } from '#domain/identity/account-billing.ts';
import type { Coverage, SubscriptionRecord } from './schemas.ts';

export const unixSecondsOf = (instant: Instant): number => Math.floor(Date.parse(instant) / 1000);

/** Newest first. Subscriptions that were never paid for are left out. */
export function recordsOf({ subscriptions }: Billing, now: Instant): SubscriptionRecord[] {
  return subscriptions.toReversed().flatMap(({ id, terms, standing, paid, endsAt }): SubscriptionRecord[] => {
    if (!paid) return [];
    const { plan, cents, percentOff, centsOff } = terms;
    const end = endsAt && endsAt < paid.through ? endsAt : paid.through;
    const discounted = percentOff !== null || centsOff !== null;
    return [
      {
        id,
        plan,
        status: standing === 'payment-failed' ? 'past_due' : endsAt ? 'canceled' : 'active',
        ended: standing === 'ended' || (endsAt !== null && endsAt <= now),
        current_period_start: unixSecondsOf(paid.from),
        current_period_end: unixSecondsOf(end),
        end_date: end,
        sub_end_date: end,
        items: { data: [{ price: { unit_amount: cents } }] },
        discount: discounted ? { coupon: { percent_off: percentOff, amount_off: centsOff } } : null,
      },
    ];
  });
}

export function coverageOf({
  status,
  current_period_end,
  end_date,
  sub_end_date,
}: SubscriptionRecord): Coverage {
  return { status, current_period_end, end_date, sub_end_date };
}
