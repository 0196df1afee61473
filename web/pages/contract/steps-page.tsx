import { Button } from '@mantine/core';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { stepsWorkedOn } from '#domain/contracts/revise-steps/worked-on.ts';
import { sameJson } from '#domain/same-json.ts';
import { useReviseStepsMutation } from '#web/features/plans/api.ts';
import { checkRevision } from '#web/features/plans/contract-steps/check-revision.ts';
import { FollowingDates } from '#web/features/plans/contract-steps/following-dates.tsx';
import { SaveAsPlan } from '#web/features/plans/contract-steps/save-as-plan.tsx';
import { whileTyping } from '#web/features/plans/step-editor/field-errors.ts';
import { mergeSteps } from '#web/features/plans/step-editor/merge-steps.ts';
import { draftOfRecord, type StepDraft } from '#web/features/plans/step-editor/step-draft.ts';
import { StepEditor } from '#web/features/plans/step-editor/step-editor.tsx';
import type { WithKey } from '#web/shared/api/idempotency.ts';
import { LOOK_AGAIN, type Outcome, useMergingSave } from '#web/shared/conflicts/use-merging-save.tsx';
import { AddressLines } from '#web/shared/contract/address-lines.tsx';
import { sharingOf } from '#web/shared/contract/audience-field.tsx';
import { ContractGate } from '#web/shared/contract/contract-gate.tsx';
import { useDocumentsQuery } from '#web/shared/contract/documents-api.ts';
import { backToDetails, detailsPath } from '#web/shared/contract/paths.ts';
import { CONTRACT_GOVERNS } from '#web/shared/contract/plan-wording.ts';
import { useLatest } from '#web/shared/contract/use-latest.ts';
import { count } from '#web/shared/contract/wording.ts';
import { Form, FormBar } from '#web/shared/ui/form.tsx';
import { Page } from '#web/shared/ui/page.tsx';
import { AFTER_SAVING, UnsavedGuard } from '#web/shared/ui/unsaved-guard.tsx';
import { CHECK_THE_FIELDS } from '#web/shared/ui/use-field.ts';
import { useFocusOnError } from '#web/shared/ui/use-focus-on-error.ts';

const draftsOf = ({ steps }: ContractRecord): StepDraft[] => steps.map(draftOfRecord);

function ContractSteps({ contract }: { contract: ContractRecord }): ReactNode {
  const navigate = useNavigate();
  const [reviseSteps] = useReviseStepsMutation();
  const { currentData: documents } = useDocumentsQuery(contract.contract_id, {
    refetchOnMountOrArgChange: true,
  });
  const [base, setBase] = useState(contract);
  const [steps, setSteps] = useState(() => draftsOf(contract));
  const [declined, setDeclined] = useState<string[]>([]);
  const [attempts, setAttempts] = useState(0);
  const [naming, setNaming] = useState(false);
  const [savedAs, setSavedAs] = useState<string>();
  useFocusOnError(attempts);

  const { fieldErrors, preview, body } = checkRevision(base, steps, declined);
  const dates = { acceptance: base.contract_acceptance_date, closing: base.closing_date };
  const unsaved = !sameJson(steps, draftsOf(base));
  const moving = preview?.offers.filter((offer) => !offer.declined).length ?? 0;

  async function send(from: ContractRecord, drafts: StepDraft[], keyed: WithKey): Promise<Outcome> {
    const stillDeclined = declined.filter((id) => drafts.some((step) => step.id === id));
    const revision = checkRevision(from, drafts, stillDeclined);
    if (!revision.body) return undefined;
    // A merge may have changed which dates would move. The user must see that before it is saved.
    if (!sameJson(revision.preview?.offers, preview?.offers)) return LOOK_AGAIN;
    const { error } = await reviseSteps(keyed(revision.body));
    if (!error) await navigate(detailsPath(from), AFTER_SAVING);
    return error;
  }

  const saving = useMergingSave({
    ...useLatest(contract.contract_id),
    send,
    merge: (from, drafts, latest, tries) =>
      mergeSteps(draftsOf(from), drafts, draftsOf(latest), stepsWorkedOn(from, latest), tries),
    adopt(latest, merged): void {
      setBase(latest);
      setSteps(merged);
    },
  });

  function attempt(): void {
    setAttempts(attempts + 1);
    saving.forget();
    setSavedAs(undefined);
  }

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    attempt();
    await saving.save(base, steps);
  }

  function status(): string | undefined {
    if (savedAs)
      return `The plan "${savedAs}" is saved${unsaved ? ". This contract's changes are not yet" : ''}`;
    if (moving > 0) return `Saving also moves ${count(moving, 'other date')}`;
    return unsaved ? 'Unsaved changes' : undefined;
  }

  return (
    <Page
      title="Edit Steps"
      heading={<AddressLines address={base} />}
      lead={`Changes here are for this contract alone. ${CONTRACT_GOVERNS}`}
      back={backToDetails(base)}
    >
      <Form onSubmit={save}>
        <StepEditor
          of="contract"
          sharing={sharingOf(base, documents)}
          steps={steps}
          fieldErrors={attempts > 0 ? fieldErrors : whileTyping(fieldErrors)}
          datedOf={({ id }) => {
            const step = preview?.steps.find((each) => each.id === id);
            return step && { step, dates };
          }}
          onChange={(changed) => {
            setSteps(changed);
            setSavedAs(undefined);
          }}
        />
        {preview && (
          <FollowingDates preview={preview} dates={dates} declined={declined} onChange={setDeclined} />
        )}
        <FormBar error={attempts > 0 && !body ? CHECK_THE_FIELDS : saving.problem} status={status()}>
          <Button variant="default" onClick={() => (body ? setNaming(true) : attempt())}>
            Save as a plan
          </Button>
          <Button type="submit" loading={saving.isSaving}>
            Save Changes
          </Button>
        </FormBar>
      </Form>
      {naming && (
        <SaveAsPlan
          contract={base}
          steps={steps}
          onClose={(name) => {
            setNaming(false);
            setSavedAs(name);
          }}
        />
      )}
      {saving.dialog}
      <UnsavedGuard unsaved={unsaved} />
    </Page>
  );
}

export function StepsPage(): ReactNode {
  return <ContractGate right="edit">{(contract) => <ContractSteps contract={contract} />}</ContractGate>;
}
