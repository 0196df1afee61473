import { Button } from '@mantine/core';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import type { ContractRecord } from '#domain/contract/record.ts';
import { sameJson } from '#domain/same-json.ts';
import { Form, FormBar } from '#web/ui/form.tsx';
import { Page } from '#web/ui/page.tsx';
import { AFTER_SAVING, UnsavedGuard } from '#web/ui/unsaved-guard.tsx';
import { CHECK_THE_FIELDS } from '../../contract-editing/use-field.ts';
import { AddressLines } from '../../contracts/address-lines.tsx';
import { useLazyContractQuery } from '../../contracts/api.ts';
import { ContractGate } from '../../contracts/contract-gate.tsx';
import { backToDetails, detailsPath } from '../../contracts/paths.ts';
import { count } from '../../contracts/wording.ts';
import { describeWriteFailure, failureOf } from '../../server/failure.ts';
import { useIdempotency } from '../../server/idempotency.ts';
import { useReviseStepsMutation } from '../api.ts';
import { ClashDialog, MERGED } from '../step-editor/clash-dialog.tsx';
import { type Clash, mergeSteps } from '../step-editor/merge-steps.ts';
import { whileTyping } from '../step-editor/mistakes.ts';
import { draftOfRecord, type StepDraft } from '../step-editor/step-draft.ts';
import { StepEditor } from '../step-editor/step-editor.tsx';
import { useFocusOnMistake } from '../use-focus-on-mistake.ts';
import { CONTRACT_GOVERNS } from '../wording.ts';
import { checkRevision } from './check-revision.ts';
import { FollowingDates } from './following-dates.tsx';
import { SaveAsPlan } from './save-as-plan.tsx';

const draftsOf = ({ steps }: ContractRecord): StepDraft[] => steps.map(draftOfRecord);

function ContractSteps({ contract }: { contract: ContractRecord }): ReactNode {
  const navigate = useNavigate();
  const keyed = useIdempotency();
  const [reviseSteps, saving] = useReviseStepsMutation();
  const [loadContract, loading] = useLazyContractQuery();
  const [base, setBase] = useState(contract);
  const [steps, setSteps] = useState(() => draftsOf(contract));
  const [declined, setDeclined] = useState<string[]>([]);
  const [clashes, setClashes] = useState<Clash<StepDraft[]>[]>([]);
  const [failure, setFailure] = useState<string>();
  const [attempts, setAttempts] = useState(0);
  const [naming, setNaming] = useState(false);
  const [savedAs, setSavedAs] = useState<string>();
  useFocusOnMistake(attempts);

  const { mistakes, preview, body } = checkRevision(base, steps, declined);
  const dates = { acceptance: base.contract_acceptance_date, closing: base.closing_date };
  const unsaved = !sameJson(steps, draftsOf(base));
  const moving = preview?.offers.filter((offer) => !offer.declined).length ?? 0;

  function attempt(): void {
    setAttempts(attempts + 1);
    setFailure(undefined);
    setSavedAs(undefined);
  }

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    attempt();
    if (!body) return;
    const { error } = await reviseSteps(keyed(body));
    if (!error) return navigate(detailsPath(base), AFTER_SAVING);
    const refusal = failureOf(error);
    const latest =
      refusal.status === 409 && refusal.fields.version ? await loadContract(base.contract_id) : undefined;
    if (!latest?.isSuccess) return setFailure(describeWriteFailure(refusal));
    const merged = mergeSteps(draftsOf(base), steps, draftsOf(latest.data));
    setBase(latest.data);
    setSteps(merged.value);
    setClashes(merged.clashes);
    setFailure(MERGED);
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
          steps={steps}
          mistakes={attempts > 0 ? mistakes : whileTyping(mistakes)}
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
        <FormBar error={attempts > 0 && !body ? CHECK_THE_FIELDS : failure} status={status()}>
          <Button variant="default" onClick={() => (body ? setNaming(true) : attempt())}>
            Save as a plan
          </Button>
          <Button type="submit" loading={saving.isLoading || loading.isFetching}>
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
      <ClashDialog
        clashes={clashes}
        onSettle={(open, change) => {
          setClashes(open);
          setSteps(change(steps));
        }}
      />
      <UnsavedGuard unsaved={unsaved} />
    </Page>
  );
}

export function StepsPage(): ReactNode {
  return <ContractGate right="edit">{(contract) => <ContractSteps contract={contract} />}</ContractGate>;
}
