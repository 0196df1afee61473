import { Elements } from '@stripe/react-stripe-js';
import type { Stripe } from '@stripe/stripe-js';
import { loadStripe } from '@stripe/stripe-js/pure';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { Navigate, useParams } from 'react-router-dom';
import { isPlanId, type PlanId } from '#domain/subscription/plans.ts';
import { Page } from '#web/ui/page.tsx';
import { LoadFailure, Loading } from '#web/ui/states.tsx';
import { configApi } from '../server/config.ts';
import { failureOf } from '../server/failure.ts';
import { useAccess } from './access.ts';
import { AgentsOnly } from './agents-only.tsx';
import { Done } from './done.tsx';
import { PaymentForm } from './payment-form.tsx';
import type { Payment } from './payment-saga.ts';
import classes from './subscriptions.module.css';
import { priceOf, SUBSCRIPTIONS } from './wording.ts';

const TITLES: Record<PlanId, string> = { annual: 'Annual Subscription', monthly: 'Monthly Subscription' };
const NO_STRIPE =
  'The card form could not be loaded from Stripe. Check your connection, or any content blocker.';

function WithStripe({
  publishableKey,
  children,
}: {
  publishableKey: string;
  children: ReactNode;
}): ReactNode {
  const [stripe, setStripe] = useState<Stripe | 'loading' | null>('loading');
  const load = useCallback(() => {
    setStripe('loading');
    loadStripe(publishableKey).then(setStripe, () => setStripe(null));
  }, [publishableKey]);
  useEffect(load, [load]);

  if (stripe === 'loading') return <Loading />;
  return stripe ? (
    <Elements stripe={stripe}>{children}</Elements>
  ) : (
    <LoadFailure message={NO_STRIPE} retry={load} />
  );
}

function Pay({ plan }: { plan: PlanId }): ReactNode {
  const { data: config, error, isFetching, refetch } = configApi.useConfigQuery();
  const access = useAccess();
  const [payment, setPayment] = useState<Payment>({ status: 'idle' });

  if (payment.status === 'succeeded')
    return <Done title="Subscription succeeded!">Thank you. You and your team are covered.</Done>;
  if ((config && !config.billing) || (payment.status === 'idle' && access?.state === 'active'))
    return <Navigate to={SUBSCRIPTIONS.to} replace />;

  function body(): ReactNode {
    if (config?.billing) {
      return (
        <WithStripe publishableKey={config.billing.publishableKey}>
          <PaymentForm
            plan={plan}
            priceId={config.billing.priceIds[plan]}
            payment={payment}
            report={setPayment}
          />
        </WithStripe>
      );
    }
    return error && !isFetching ? (
      <LoadFailure message={failureOf(error).message} retry={refetch} />
    ) : (
      <Loading />
    );
  }

  return (
    <Page
      title={TITLES[plan]}
      lead={<strong className={classes.due}>{priceOf(plan)}</strong>}
      back={SUBSCRIPTIONS}
      narrow
    >
      {body()}
    </Page>
  );
}

export function PaymentPage(): ReactNode {
  const { id } = useParams();
  return (
    <AgentsOnly>{isPlanId(id) ? <Pay plan={id} /> : <Navigate to={SUBSCRIPTIONS.to} replace />}</AgentsOnly>
  );
}
