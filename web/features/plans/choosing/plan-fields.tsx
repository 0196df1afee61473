import { Button, Checkbox, Radio } from '@mantine/core';
import type { ReactNode } from 'react';
import { findState } from '#domain/places/states.ts';
import { BUILT_IN_PLANS } from '#domain/plans/built-in-plans.ts';
import type { Plan } from '#domain/plans/plan.ts';
import { Choice, optionsOf } from '#web/ui/choice.tsx';
import { Notice } from '#web/ui/notice.tsx';
import { Panel } from '#web/ui/panel.tsx';
import { PlanBasis } from '../plan-basis.tsx';
import classes from '../plans.module.css';
import type { PlanChoice } from './use-plan-choice.ts';

const FINANCING_OPTIONS = optionsOf({ '': 'Not stated', loan: 'Loan', cash: 'Cash' });

function remarkOn({ id, state }: Plan, lastUsed: string | undefined): string {
  const isBuiltIn = BUILT_IN_PLANS.some((plan) => plan.id === id);
  const origin = state ? `Counts days as the ${findState(state)?.name} form does` : 'A general checklist';
  return `${isBuiltIn ? origin : "Your team's own"}${id === lastUsed ? '. Used last time' : ''}`;
}

export function PlanFields({ choice }: { choice: PlanChoice }): ReactNode {
  const { plan, request, unavailable, reload, choose } = choice;
  return (
    <Panel title="Plan" aside={!choice.state && 'Choose the state to see its plans'}>
      <Radio.Group aria-label="Plans on offer" value={plan.id} onChange={(planId) => choose({ planId })}>
        <div className={classes.choices}>
          {choice.offered.map((each) => (
            <Radio
              key={each.id}
              value={each.id}
              label={each.name}
              description={remarkOn(each, choice.lastUsed)}
            />
          ))}
        </div>
      </Radio.Group>
      {unavailable && (
        <Notice kind="warning">
          <div className={classes.line}>
            <p>Your team's plans and your last choice could not be loaded.</p>
            <Button variant="default" onClick={reload}>
              Try again
            </Button>
          </div>
        </Notice>
      )}
      <Choice
        label="Financing"
        description="Cash drops the loan steps, and a loan adds the Closing Disclosure."
        data={FINANCING_OPTIONS}
        value={request.financing ?? ''}
        onChange={(financing) => choose({ financing: financing || null })}
      />
      <Checkbox
        label="The home is in an HOA"
        checked={request.hoa}
        onChange={(event) => choose({ hoa: event.currentTarget.checked })}
      />
      <PlanBasis basis={plan.basis} steps={choice.steps} />
    </Panel>
  );
}
