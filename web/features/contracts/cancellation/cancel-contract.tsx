import { zodResolver } from '@hookform/resolvers/zod';
import { Button, NativeSelect, Textarea } from '@mantine/core';
import { IconKey } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { Link, useNavigate } from 'react-router-dom';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { cancelInput } from '#domain/contracts/cancel-contract.ts';
import { CANCELLATION_REASONS, EARNEST_MONEY_OUTCOMES } from '#domain/contracts/cancellation.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { formatDollars } from '#domain/money.ts';
import { formatAddress } from '#domain/places/address.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import type { WithKey } from '#web/shared/api/idempotency.ts';
import { type Outcome, useMergingSave } from '#web/shared/conflicts/use-merging-save.tsx';
import { NotInThisStatus } from '#web/shared/contract/not-in-this-status.tsx';
import { backToDetails, detailsPath } from '#web/shared/contract/paths.ts';
import { useLatest } from '#web/shared/contract/use-latest.ts';
import { ifStillToCome } from '#web/shared/contract/wording.ts';
import { DateInput } from '#web/shared/ui/date-input.tsx';
import { FieldRow, Form, FormBar } from '#web/shared/ui/form.tsx';
import { Page } from '#web/shared/ui/page.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { AFTER_SAVING, UnsavedGuard } from '#web/shared/ui/unsaved-guard.tsx';
import { useNow } from '#web/shared/ui/use-now.ts';
import { useCancelContractMutation } from './api.ts';
import { type CancellationDraft, mergeCancellation } from './cancellation-draft.ts';

const optionsOf = (labels: Record<string, string>): { value: string; label: string }[] => [
  { value: '', label: 'Choose one' },
  ...Object.entries(labels).map(([value, label]) => ({ value, label })),
];

const EFFECTS =
  'For a deal that fell through. It moves to the Cancelled list and its reminders stop. People on its coming appointments are told that those are cancelled. Nobody else is e-mailed unless you write to them';

const WORDS = {
  first: {
    title: 'Cancel Contract',
    lead: `${EFFECTS}, and you can reinstate it.`,
    back: 'Keep it open',
    save: 'Cancel contract',
  },
  later: {
    title: 'Edit Cancellation',
    lead: 'Mend what was entered, or say how the earnest money was settled. The history keeps both versions.',
    back: 'Back',
    save: 'Save Changes',
  },
};

const LEAVERS_LEAD = `${EFFECTS}. The agent has left the brokerage, so the file then becomes read-only: first add its documents, and write to its people.`;

export function Cancel({ opened }: { opened: ContractRecord }): ReactNode {
  const [contract, setContract] = useState(opened);
  const { contract_id, cancellation, earnest_money } = contract;
  const navigate = useNavigate();
  const today = todayAt(useNow(), contract.time_zone);
  const isDayUnknown = cancellation?.cancelled_on === null;
  const [cancelContract] = useCancelContractMutation();
  const { register, handleSubmit, setError, reset, watch, formState } = useForm({
    resolver: zodResolver(cancelInput),
    defaultValues: {
      contract_id,
      details: '',
      ...cancellation,
      cancelled_on: isDayUnknown ? '' : (cancellation?.cancelled_on ?? today),
    },
  });
  const { errors, dirtyFields } = formState;
  const words = cancellation ? WORDS.later : WORDS.first;

  async function send(
    { version }: ContractRecord,
    { staysOpen, ...draft }: CancellationDraft,
    keyed: WithKey,
  ): Promise<Outcome> {
    const body = cancelInput.parse({ ...draft, contract_id, version });
    const error = staysOpen ? undefined : (await cancelContract(keyed(body))).error;
    const state = { ...AFTER_SAVING.state, justCancelled: !staysOpen && !cancellation };
    if (!error) await navigate(detailsPath(contract), { ...AFTER_SAVING, state });
    const message = failureOf(error).fields.cancelled_on;
    if (message) setError('cancelled_on', { message });
    return error;
  }

  const saving = useMergingSave({
    ...useLatest(contract_id),
    send,
    merge: mergeCancellation,
    adopt(latest, draft): void {
      setContract(latest);
      reset({ contract_id, ...draft }, { keepDefaultValues: true });
    },
  });
  const save = handleSubmit((draft) => saving.save(contract, draft));

  if (contract.contract_status === 'Closed') {
    return (
      <NotInThisStatus contract={contract} icon={IconKey} title="A closed contract cannot be cancelled">
        Reopen one of its steps first.
      </NotInThisStatus>
    );
  }
  return (
    <Page
      title={words.title}
      lead={contract.agent_has_left && !cancellation ? LEAVERS_LEAD : words.lead}
      back={backToDetails(contract)}
      narrow
    >
      <Form onSubmit={save}>
        <Panel title={formatAddress(contract)}>
          <FieldRow>
            <DateInput
              label="Cancellation Date"
              error={errors.cancelled_on?.message}
              description={
                ifStillToCome(watch('cancelled_on'), today) ||
                (isDayUnknown && 'Leave it blank if nobody knows the day')
              }
              {...register('cancelled_on', {
                setValueAs: (date: string) => (isDayUnknown && !date ? undefined : date),
              })}
            />
            <NativeSelect
              label="Reason"
              data={optionsOf(CANCELLATION_REASONS)}
              error={errors.reason?.message}
              {...register('reason')}
            />
          </FieldRow>
          <NativeSelect
            label="What became of the earnest money?"
            description={`${earnest_money === null ? '' : `The deposit is ${formatDollars(earnest_money)}. `}Everyone on the contract sees the date, the reason and this answer.`}
            data={optionsOf(EARNEST_MONEY_OUTCOMES)}
            error={errors.earnest_money?.message}
            {...register('earnest_money')}
          />
          <Textarea
            label="Details (optional)"
            description="Only your team sees this."
            styles={{ input: { minHeight: '6rem' } }}
            error={errors.details?.message}
            {...register('details')}
          />
        </Panel>
        <FormBar error={saving.problem}>
          <Button component={Link} to={detailsPath(contract)} variant="default">
            {words.back}
          </Button>
          <Button type="submit" color={cancellation ? undefined : 'red'} loading={saving.isSaving}>
            {words.save}
          </Button>
        </FormBar>
      </Form>
      {saving.dialog}
      <UnsavedGuard unsaved={dirtyFields.details === true} />
    </Page>
  );
}
