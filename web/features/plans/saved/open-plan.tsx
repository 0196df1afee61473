import { Button } from '@mantine/core';
import { IconFileOff } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link, useParams } from 'react-router-dom';
import { describeTiming } from '#domain/plans/describe-timing.ts';
import { describeMoment } from '#domain/plans/plan-message.ts';
import { CONTRACT_GOVERNS, tagsOf } from '#web/shared/contract/plan-wording.ts';
import { Page } from '#web/shared/ui/page.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { DeadEnd } from '#web/shared/ui/states.tsx';
import type { ListedPlan } from '../api.ts';
import { doubtsAbout, PlanBasis } from '../plan-basis.tsx';
import classes from '../plans.module.css';
import { StepSummary } from '../step-summary.tsx';
import { nameOfTemplate, type OfferedTemplate } from './message-draft.ts';
import { PlanForm } from './plan-form.tsx';
import { PLANS } from './plans-gate.tsx';

function BuiltInPlan({
  plan,
  templates,
}: {
  plan: ListedPlan;
  templates: readonly OfferedTemplate[];
}): ReactNode {
  const ofTeam = templates.filter(({ scope }) => scope !== 'person');
  return (
    <Page
      title={plan.name}
      lead={CONTRACT_GOVERNS}
      back={PLANS}
      actions={
        <Button component={Link} to={`/plans/${plan.id}/copy`}>
          Copy and change
        </Button>
      }
    >
      <Panel title="Basis">
        <PlanBasis basis={plan.basis} steps={plan.steps} />
      </Panel>
      <Panel title="Steps" flush>
        <ol className={classes.steps}>
          {plan.steps.map((step, index) => (
            <li key={step.id}>
              <StepSummary
                number={index + 1}
                title={step.title}
                meaning={step.meaning}
                timing={describeTiming(step.timing, plan.steps)}
                tags={[
                  ...tagsOf(step),
                  step.written && 'Days are asked for',
                  step.optional && 'Only when called for',
                  doubtsAbout(step).length > 0 && 'Unconfirmed',
                ]}
              />
            </li>
          ))}
        </ol>
      </Panel>
      <Panel title="Messages" aside="Each becomes a draft on Today" flush>
        <ul className={classes.steps}>
          {plan.messages.map((message) => (
            <li key={message.id} className={classes.remark}>
              <span className={classes.title}>{nameOfTemplate(ofTeam, message.template)}</span>{' '}
              {describeMoment(
                message,
                plan.steps.find(({ id }) => id === message.step)?.title ?? message.step,
              )}
            </li>
          ))}
        </ul>
      </Panel>
    </Page>
  );
}

export function OnePlan({
  plans,
  agentEmail,
  copy,
  templates,
}: {
  plans: ListedPlan[];
  agentEmail: string;
  copy: boolean;
  templates: readonly OfferedTemplate[];
}): ReactNode {
  const { id } = useParams();
  // Read once, so that the form stays open even if a refetch no longer lists the plan.
  const [plan] = useState(plans.find((each) => each.id === id));
  if (!plan) {
    return (
      <DeadEnd
        icon={IconFileOff}
        title="Plan Not Found"
        action={
          <Button component={Link} to={PLANS.to}>
            {PLANS.label}
          </Button>
        }
      >
        It may have been retired, or it belongs to another agent.
      </DeadEnd>
    );
  }
  if (!copy && plan.version === null) return <BuiltInPlan plan={plan} templates={templates} />;
  return <PlanForm plan={plan} agentEmail={agentEmail} copy={copy} templates={templates} />;
}
