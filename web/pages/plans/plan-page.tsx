import type { ComponentProps, ReactNode } from 'react';
import { useTemplatesQuery } from '#web/features/messages/templates/api.ts';
import { OnePlan } from '#web/features/plans/saved/open-plan.tsx';
import { PlansGate } from '#web/features/plans/saved/plans-gate.tsx';
import { failureOf } from '#web/shared/api/failure.ts';
import { Page } from '#web/shared/ui/page.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';

function WithTemplates(props: Omit<ComponentProps<typeof OnePlan>, 'templates'>): ReactNode {
  const { data, error, refetch } = useTemplatesQuery({ agent_email: props.agentEmail, replaced: 'too' });
  if (data) return <OnePlan {...props} templates={data.Items} />;
  if (!error) return <Loading />;
  return (
    <Page title="Plans">
      <LoadFailure message={failureOf(error).message} retry={refetch} />
    </Page>
  );
}

const pageOf = (copy: boolean) => (): ReactNode => (
  <PlansGate>
    {(plans, agentEmail) => <WithTemplates plans={plans} agentEmail={agentEmail} copy={copy} />}
  </PlansGate>
);

export const PlanPage = pageOf(false);
export const CopyPlanPage = pageOf(true);
