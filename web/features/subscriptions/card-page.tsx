import { type ReactNode, useState } from 'react';
import { useParams } from 'react-router-dom';
import { Page } from '#web/ui/page.tsx';
import { AgentsOnly } from './agents-only.tsx';
import { CardForm } from './card-form.tsx';
import { Done } from './done.tsx';
import { WithStripe } from './with-stripe.tsx';
import { SUBSCRIPTIONS } from './wording.ts';

export function CardPage(): ReactNode {
  const { id = '' } = useParams();
  const [changed, setChanged] = useState(false);
  if (changed) return <Done title="Card Changed">Your next renewal will be charged to the new card.</Done>;
  return (
    <AgentsOnly>
      <Page
        title="Change Card"
        lead="Nothing is charged now. The new card pays from your next renewal on."
        back={SUBSCRIPTIONS}
        narrow
      >
        <WithStripe>{() => <CardForm subscriptionId={id} onChanged={() => setChanged(true)} />}</WithStripe>
      </Page>
    </AgentsOnly>
  );
}
