import { Button, Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { ContractRecord, StepRecord } from '#domain/contract/record.ts';
import { STEP_STATUSES } from '#domain/contract/step.ts';
import { Choice } from '#web/ui/choice.tsx';
import { FormDialog } from '#web/ui/form-dialog.tsx';
import { useIdempotency } from '../server/idempotency.ts';
import { MarkDone } from '../today/mark-done.tsx';
import { useUpdateProgressMutation } from './api.ts';
import { useEdit } from './use-edit.ts';

interface StepProps {
  contract: ContractRecord;
  step: StepRecord;
}

const STATUS_OPTIONS = STEP_STATUSES.map((value) => ({ value, label: value }));

function UpdateDialog({
  contract: { contract_id },
  step,
  onClose,
}: StepProps & { onClose(): void }): ReactNode {
  const { step_id, status, comments } = step;
  const edit = useEdit({ status, comments }, { status, comments });
  const keyed = useIdempotency();
  const [updateProgress, { isLoading }] = useUpdateProgressMutation();

  async function save(): Promise<void> {
    const { error } = await updateProgress(keyed({ contract_id, step_id, ...edit.changes, was: edit.was }));
    if (error) edit.fail(error);
    else onClose();
  }

  return (
    <FormDialog
      title={step.title}
      button="Save"
      busy={isLoading}
      problem={edit.problem}
      onSubmit={save}
      onClose={onClose}
    >
      <Choice
        label="Status"
        description="A step that you complete is dated today. For another day, or a new due date, ask the agent."
        data={STATUS_OPTIONS}
        value={edit.values.status}
        onChange={(chosen) => edit.set({ status: chosen })}
      />
      <Textarea
        label="Comments"
        description="Everyone on the contract sees these. The history records the change under your address."
        value={edit.values.comments}
        error={edit.errors.comments}
        onChange={(event) => edit.set({ comments: event.currentTarget.value })}
      />
    </FormDialog>
  );
}

/** The team marks a step as done. The other side's agent gets a form, once the contract's agent allows it. */
export function UpdateStep({ contract, step }: StepProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (contract.rights.includes('edit'))
    return !contract.cancellation && <MarkDone contract={contract} step={step} />;
  return (
    <>
      {contract.rights.includes('progress') && contract.contract_status === 'Pending' && (
        <Button
          className="no-print"
          variant="default"
          size="xs"
          aria-label={`Update step ${step.step}`}
          onClick={() => setOpen(true)}
        >
          Update
        </Button>
      )}
      {isOpen && <UpdateDialog contract={contract} step={step} onClose={() => setOpen(false)} />}
    </>
  );
}
