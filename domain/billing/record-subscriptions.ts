import { accept, type Decision } from '../decision.ts';
import type { Terms } from '../identity/account-billing.ts';
import { type Billing, type BillingEvent, opened, type Subscription } from '../identity/account-billing.ts';

const sameTerms = (a: Terms, b: Terms): boolean =>
  a.plan === b.plan && a.cents === b.cents && a.percentOff === b.percentOff && a.centsOff === b.centsOff;

function changes(known: Subscription, reported: Subscription): BillingEvent[] {
  if (known.standing === 'ended') return [];
  const { id: subscriptionId, terms, standing, paid, endsAt } = reported;
  const events: BillingEvent[] = [];

  if (!sameTerms(known.terms, terms))
    events.push({ type: 'SubscriptionRepriced', data: { subscriptionId, ...terms } });

  const recovered = standing === 'paid' && known.standing !== 'paid';
  const paidFurther = paid !== null && paid.through > (known.paid?.through ?? '');
  if (paid && (paidFurther || recovered))
    events.push({ type: 'SubscriptionPaid', data: { subscriptionId, ...paid } });
  if (standing === 'payment-failed' && (paidFurther || known.standing !== standing))
    events.push({ type: 'SubscriptionPaymentFailed', data: { subscriptionId } });

  if (endsAt && standing === 'ended')
    events.push({ type: 'SubscriptionEnded', data: { subscriptionId, endsAt } });
  else if (endsAt && endsAt !== known.endsAt)
    events.push({ type: 'SubscriptionCancelled', data: { subscriptionId, endsAt } });
  else if (!endsAt && known.endsAt) events.push({ type: 'SubscriptionResumed', data: { subscriptionId } });

  return events;
}

/** Records the differences between the account and Stripe's report, so a repeated report adds nothing. */
export function recordSubscriptions(
  billing: Billing,
  report: readonly Subscription[],
): Decision<BillingEvent> {
  const events = report.flatMap((reported): BillingEvent[] => {
    const { id, terms } = reported;
    const known = billing.subscriptions.find((each) => each.id === id);
    if (known) return changes(known, reported);
    return [
      { type: 'SubscriptionOpened', data: { subscriptionId: id, ...terms } },
      ...changes(opened(id, terms), reported),
    ];
  });
  // Stripe no longer lists these. Record them as cancelled, not ended (final): our keys may just be wrong.
  const vanished = billing.subscriptions.flatMap(({ id, standing, paid, endsAt }): BillingEvent[] =>
    standing === 'paid' && paid && !endsAt && !report.some((reported) => reported.id === id)
      ? [{ type: 'SubscriptionCancelled', data: { subscriptionId: id, endsAt: paid.through } }]
      : [],
  );
  return accept(...events, ...vanished);
}
