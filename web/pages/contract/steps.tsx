import { IconListCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { StepRecord } from '#domain/contracts/record.ts';
import { LeftBehind } from '#web/features/contracts/details/left-behind.tsx';
import type { ContractNow } from '#web/features/contracts/details/step-state.ts';
import { Timeline } from '#web/features/contracts/details/timeline.tsx';
import { useStepEditors } from '#web/features/contracts/editing/use-step-editors.tsx';
import { useAppointments } from '#web/features/daily-work/appointments/use-appointments.tsx';
import { Attached } from '#web/features/documents/attached.tsx';
import { WriteAboutStep } from '#web/features/messages/compose/write-buttons.tsx';
import { useDraftsOnSteps } from '#web/features/messages/drafts/use-drafts-on-steps.tsx';
import { UpdateStep } from '#web/features/people/update-step.tsx';
import { AddStep } from '#web/features/plans/contract-steps/add-step.tsx';
import { MarkDone } from '#web/shared/contract/completion/mark-done.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';

/** The steps, with all that the viewer may do to them. It belongs inside a `DocumentsProvider`. */
export function Steps({ contract, now }: ContractNow): ReactNode {
  const { contract_id, rights } = contract;
  const mayEdit = rights.includes('edit');
  const editors = useStepEditors(contract, now.date);
  const appointments = useAppointments(contract, now);
  const drafts = useDraftsOnSteps(contract);

  function controls(step: StepRecord): ReactNode {
    if (!mayEdit) return <UpdateStep contract={contract} step={step} />;
    return !contract.cancellation && <MarkDone contract={contract} step={step} />;
  }

  function formsUnder(step: StepRecord): ReactNode {
    const [editor, booking] = [editors.editorOf(step), appointments.formUnder(step)];
    return (
      (editor || booking) && (
        <>
          {editor}
          {booking}
        </>
      )
    );
  }

  return (
    <Timeline
      contract={{ ...contract, steps: editors.steps }}
      now={now}
      dense={rights.includes('internal')}
      actions={
        mayEdit && (
          <>
            {appointments.bookButton()}
            <QuietButton component={Link} to={`/edit-contract-steps/${contract_id}`} icon={IconListCheck}>
              Edit Workflow
            </QuietButton>
          </>
        )
      }
      underTitle={(step) => (
        <>
          {appointments.bookButton(step)}
          {mayEdit && <WriteAboutStep contract={contract} step={step} />}
          {drafts.at(step)}
          <Attached step_id={step.step_id} />
        </>
      )}
      underDate={(step) => mayEdit && <LeftBehind contract={contract} step={step} />}
      controls={mayEdit || rights.includes('progress') ? controls : undefined}
      onEdit={mayEdit ? editors.open : undefined}
      underRow={formsUnder}
      entries={appointments.entries}
    >
      {rights.includes('internal') && (
        <AddStep contract={contract} isOffered={mayEdit && contract.contract_status === 'Pending'} />
      )}
      {drafts.dialog}
    </Timeline>
  );
}
