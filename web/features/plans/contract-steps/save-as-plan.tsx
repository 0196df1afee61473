import { Checkbox, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { findState } from '#domain/places/states.ts';
import { planInput } from '#domain/plans/input.ts';
import { onSteps } from '#domain/plans/plan-message.ts';
import { planIn } from '#domain/plans/suggested-plan.ts';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { newId, useIdempotency } from '#web/shared/api/idempotency.ts';
import { useLazyPlansQuery } from '#web/shared/contract/plans-api.ts';
import { useLoggedIn } from '#web/shared/session/session.ts';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import { useSavePlanMutation } from '../api.ts';
import type { StepDraft } from '../step-editor/step-draft.ts';
import { planFromSteps } from './plan-from-steps.ts';

interface SaveAsPlanProps {
  contract: ContractRecord;
  steps: StepDraft[];
  /** Called with the plan's name if it was saved. */
  onClose(name?: string): void;
}

export function SaveAsPlan({ contract, steps, onClose }: SaveAsPlanProps): ReactNode {
  const keyed = useIdempotency();
  const [planId] = useState(newId);
  const [loadPlans, loading] = useLazyPlansQuery();
  const [savePlan, saving] = useSavePlanMutation();
  const [name, setName] = useState('');
  const [stateOnly, setStateOnly] = useState(true);
  const { email } = useLoggedIn();
  const [isOwn, setOwn] = useState(false);
  const [nameError, setNameError] = useState<string>();
  const [failure, setFailure] = useState<string>();

  async function save(): Promise<void> {
    const checked = planInput.shape.name.safeParse(name);
    setNameError(checked.error?.issues[0]?.message);
    if (!checked.success) return;
    const plans = await loadPlans(contract.agent_email);
    if (!plans.isSuccess) return setFailure(failureOf(plans.error).message);
    const source = plans.data.Items.find(({ id }) => id === contract.plan);
    const planSteps = planFromSteps(steps, contract, source && planIn(source, contract.state));
    const { error } = await savePlan(
      keyed({
        plan_id: planId,
        agent_email: isOwn ? email : contract.agent_email,
        name: checked.data,
        state: stateOnly ? contract.state : null,
        basis: `Adapted by your team from ${contract.plan_name}.`,
        steps: planSteps,
        messages: source && onSteps(source.messages, planSteps),
      }),
    );
    if (error) setFailure(describeWriteFailure(failureOf(error)));
    else onClose(checked.data);
  }

  return (
    <FormDialog
      title="Save as a plan"
      onClose={() => onClose()}
      button="Save Plan"
      busy={loading.isFetching || saving.isLoading}
      problem={failure}
      onSubmit={save}
    >
      <p>
        Your team can start new contracts from these steps. A set date, and days that were written into one of
        the form's blanks, are asked for again each time. Steps that this deal's financing or HOA switched off
        stay in the plan.
      </p>
      <TextInput
        label="Plan Name"
        autoComplete="off"
        error={nameError}
        value={name}
        onChange={(event) => setName(event.currentTarget.value)}
      />
      <Checkbox
        label={`Offer it only in ${findState(contract.state)?.name}`}
        checked={stateOnly}
        onChange={(event) => setStateOnly(event.currentTarget.checked)}
      />
      {contract.agent_email !== email && (
        <Checkbox
          label="Keep it as my own, for all of my agents"
          description="Check first that no step names a client."
          checked={isOwn}
          onChange={(event) => setOwn(event.currentTarget.checked)}
        />
      )}
    </FormDialog>
  );
}
