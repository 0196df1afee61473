import type { Actor } from '#domain/aggregate.ts';
import { recordSubscriptions } from '#domain/billing/record-subscriptions.ts';
import { accept, type Decision, refuse } from '#domain/decision.ts';
import { type Billing, type BillingEvent, NO_BILLING } from '#domain/identity/account-billing.ts';
import { StoreUnavailable } from '#event-store/event-store.ts';
import { keyedMutex } from '#event-store/keyed-mutex.ts';
import { type Accounts, loadAccountOrFail } from '#event-store/repositories.ts';
import { accountIdOf } from '#event-store/streams.ts';
import type { LiveSubscription, Payments } from './payments.ts';

/** One account, as both the log and Stripe know it. */
export interface Subscriber {
  payments: Payments;
  /** Fetches the subscriptions from Stripe, and records any changes. */
  refresh(): Promise<{ billing: Billing; live: LiveSubscription[] }>;
  /** The account's Stripe customer id. Creates the customer if there is none. */
  customerId(attempt: string): Promise<string>;
}

/** Serializes work per account. Events are recorded with `actor` as their author. */
export type WithSubscriber = <Result>(
  email: string,
  actor: Actor,
  work: (subscriber: Subscriber) => Promise<Result>,
) => Promise<Result>;

const MAX_ATTEMPTS = 5;
const OVERTAKEN = refuse('conflict', 'Another process recorded something meanwhile');

function subscriberOf(accounts: Accounts, payments: Payments, email: string, actor: Actor): Subscriber {
  /**
   * Stripe is called outside the account's command, so that a slow call blocks no other command. Its answer
   * is recorded only if billing has not changed meanwhile, or a stale answer could overwrite a newer one.
   */
  async function record<Answer>(
    ask: (billing: Billing) => Promise<Answer>,
    decide: (billing: Billing, answer: Answer) => Decision<BillingEvent>,
  ): Promise<{ billing: Billing; answer: Answer }> {
    for (let attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
      const before = (await loadAccountOrFail(accounts, email))?.billing ?? NO_BILLING;
      const answer = await ask(before);
      const outcome = await accounts.execute(accountIdOf(email), {
        actor,
        decide: (account) =>
          account?.billing.version === before.version ? decide(before, answer) : OVERTAKEN,
      });
      if (outcome.ok && outcome.state) return { billing: outcome.state.billing, answer };
    }
    throw new StoreUnavailable('the subscriptions kept changing');
  }

  return {
    payments,

    async refresh(): ReturnType<Subscriber['refresh']> {
      const { billing, answer } = await record(
        async ({ customerId }) => (customerId ? payments.subscriptionsOf(customerId) : []),
        recordSubscriptions,
      );
      return { billing, live: answer };
    },

    async customerId(attempt): Promise<string> {
      const { answer } = await record(
        // A customer is gone once deleted in Stripe, or when the server moves from test keys to live ones.
        async ({ customerId }) =>
          customerId && (await payments.hasCustomer(customerId))
            ? customerId
            : payments.createCustomer(email, attempt),
        (billing, customerId) =>
          billing.customerId === customerId
            ? accept()
            : accept({ type: 'CustomerRegistered', data: { customerId } }),
      );
      return answer;
    },
  };
}

export function subscribers(accounts: Accounts, payments: Payments): WithSubscriber {
  const withLock = keyedMutex();
  return (email, actor, work) => withLock(email, () => work(subscriberOf(accounts, payments, email, actor)));
}
