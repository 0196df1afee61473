import { Button, Textarea } from '@mantine/core';
import { type ReactNode, useRef, useState } from 'react';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { restOf } from '#domain/contracts/awaited.ts';
import { likelyDay } from '#domain/contracts/completion-day.ts';
import type { ContractRecord, StepRecord } from '#domain/contracts/record.ts';
import { STEP_STATUSES, type StepStatus } from '#domain/contracts/step.ts';
import { mergeFields } from '#web/shared/conflicts/three-way-merge.ts';
import { type Outcome, useMergingSave } from '#web/shared/conflicts/use-merging-save.tsx';
import { FinishRest } from '#web/shared/contract/finish-rest.tsx';
import { useLatest } from '#web/shared/contract/use-latest.ts';
import { ifStillToCome } from '#web/shared/contract/wording.ts';
import { Choice } from '#web/shared/ui/choice.tsx';
import { DateInput } from '#web/shared/ui/date-input.tsx';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import { useNow } from '#web/shared/ui/use-now.ts';
import { useUpdateProgressMutation } from './api.ts';

interface StepProps {
  contract: ContractRecord;
  step: StepRecord;
}

const STATUS_OPTIONS = STEP_STATUSES.map((value) => ({ value, label: value }));

const COMPLETED_EARLIER =
  "This step has already been saved as completed on another day, which only the agent's team can change. Save again for the rest.";

const FINISHED_EARLIER =
  "An earlier try may have finished the other steps too, and only the agent's team can take that back. Please look at them.";

type Progress = Pick<StepRecord, 'status' | 'comments' | 'completed_on'> & { savedBy?: string };

function UpdateDialog({ contract, step, onClose }: StepProps & { onClose(): void }): ReactNode {
  const [{ contract_id }, { step_id }] = [contract, step];
  const [base, setBase] = useState<Progress>(step);
  const [values, setValues] = useState<Progress>(step);
  const today = todayAt(useNow(), contract.time_zone);
  const [day, setDay] = useState(likelyDay(step, contract, today));
  const [finishes, setFinishes] = useState(false);
  const completes = (from: Progress, status: StepStatus): boolean =>
    status === 'Completed' && from.status !== 'Completed' && step.role !== 'acceptance';
  const [updateProgress] = useUpdateProgressMutation();
  const { load, savedBy } = useLatest(contract_id);
  const wasCompleting = useRef(false);
  const triedFinishing = useRef(false);

  const saving = useMergingSave<Progress, Progress>({
    async send(from, { status, comments }, keyed): Promise<Outcome> {
      const was = { status: from.status, comments: from.comments };
      const completion = completes(from, status) && { completed_on: day, finish_rest: finishes };
      // The step was completed meanwhile, perhaps by our attempt whose response was lost. Only the team can redate it.
      const isCorrection = wasCompleting.current && !completion && status === 'Completed';
      wasCompleting.current = Boolean(completion);
      if (isCorrection && from.completed_on !== day)
        return { status: 409, message: COMPLETED_EARLIER, fields: {} };
      if (isCorrection && triedFinishing.current && !finishes)
        return { status: 409, message: FINISHED_EARLIER, fields: {} };
      triedFinishing.current ||= finishes;
      const rest = finishes && status === 'Completed' && { finish_rest: true };
      const { error } = await updateProgress(
        keyed({ contract_id, step_id, status, comments, was, ...rest, ...completion }),
      );
      return error ?? void onClose();
    },
    async load(): Promise<Progress | undefined> {
      const latest = await load();
      const stored = latest?.steps.find((each) => each.step_id === step_id);
      return latest && stored && { ...stored, savedBy: savedBy(latest) };
    },
    savedBy: (latest) => latest.savedBy ?? 'Someone',
    merge: (from, yours, theirs, tries) =>
      mergeFields({ status: 'Status', comments: 'Comments' }, { base: from, yours, theirs, tries }),
    adopt(latest, draft): void {
      setBase(latest);
      setValues(draft);
    },
  });

  return (
    <>
      <FormDialog
        title={step.title}
        button="Save"
        busy={saving.isSaving}
        problem={saving.problem}
        onSubmit={() => saving.save(base, values)}
        onClose={onClose}
      >
        <Choice
          label="Status"
          description="For a new due date, ask the agent."
          data={STATUS_OPTIONS}
          value={values.status}
          onChange={(chosen) => setValues({ ...values, status: chosen })}
        />
        {completes(base, values.status) && (
          <>
            <DateInput
              label="Completion date"
              description={ifStillToCome(day, today) || 'The day that it really happened'}
              value={day}
              error={saving.errors.completed_on}
              onChange={({ currentTarget }) => setDay(currentTarget.value)}
            />
            {step.role === 'closing' && (
              <FinishRest rest={restOf(contract)} checked={finishes} onChange={setFinishes} />
            )}
          </>
        )}
        <Textarea
          label="Comments"
          description="Everyone on the contract sees these. The history records the change under your address."
          value={values.comments}
          error={saving.errors.comments}
          onChange={(event) => setValues({ ...values, comments: event.currentTarget.value })}
        />
      </FormDialog>
      {saving.dialog}
    </>
  );
}

/** The other side's agent gets a form, once the contract's agent allows it. */
export function UpdateStep({ contract, step }: StepProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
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
