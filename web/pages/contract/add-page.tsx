import { zodResolver } from '@hookform/resolvers/zod';
import { Button } from '@mantine/core';
import { skipToken } from '@reduxjs/toolkit/query';
import { IconLock } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { type FieldValues, FormProvider, useForm } from 'react-hook-form';
import { useDispatch } from 'react-redux';
import { useNavigate } from 'react-router-dom';
import type { z } from 'zod';
import { type NewContract, newContractInput } from '#domain/contracts/input.ts';
import type { Named } from '#domain/identity/display-name.ts';
import { useAccess } from '#web/features/billing/access.ts';
import { SubscriptionRequired } from '#web/features/billing/not-subscribed.tsx';
import { useAddressLookup } from '#web/features/contracts/address/use-address-lookup.tsx';
import {
  KeyDateFields,
  PeopleAndPriceFields,
  PropertyFields,
  SideField,
} from '#web/features/contracts/editing/contract-fields.tsx';
import { useSameDealCheck } from '#web/features/contracts/editing/same-deal.tsx';
import { PlanFields } from '#web/features/plans/choosing/plan-fields.tsx';
import { PlanGlance } from '#web/features/plans/choosing/plan-glance.tsx';
import { PlanPreview } from '#web/features/plans/choosing/plan-preview.tsx';
import { BesideFile } from '#web/features/reading/beside-file.tsx';
import { CONFIRM_FIRST, focusDoubts } from '#web/features/reading/doubts.tsx';
import { FileIntake } from '#web/features/reading/file-intake.tsx';
import { FilingDialog } from '#web/features/reading/filing-dialog.tsx';
import { isDoubtful } from '#web/features/reading/findings.ts';
import { TrySample } from '#web/features/reading/try-sample.tsx';
import { WithoutReceipt } from '#web/features/reading/without-receipt.tsx';
import { AgentField } from '#web/features/teams/agent-field.tsx';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { newId, useIdempotency } from '#web/shared/api/idempotency.ts';
import { useCreateContractMutation } from '#web/shared/contract/api.ts';
import { DASHBOARD, detailsPath } from '#web/shared/contract/paths.ts';
import { agentChosen, useLoggedIn } from '#web/shared/session/session.ts';
import { useAgentsQuery, useOnlySide } from '#web/shared/session/teams.ts';
import { WithAgent } from '#web/shared/session/with-agent.tsx';
import { Form, FormBar } from '#web/shared/ui/form.tsx';
import { Page } from '#web/shared/ui/page.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { DeadEnd, LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { AFTER_SAVING, UnsavedGuard } from '#web/shared/ui/unsaved-guard.tsx';
import { CHECK_THE_FIELDS } from '#web/shared/ui/use-field.ts';
import classes from './form-page.module.css';
import { useReadContract } from './use-read-contract.ts';

const schema: z.ZodType<NewContract, FieldValues> = newContractInput;

const BLANK = {
  address: '',
  apartment: '',
  city: '',
  state: '',
  zipcode: '',
  side: 'buyer',
  contract_acceptance_date: '',
  closing_date: '',
};

const REPRESENTING: Record<string, string> = {
  buyer: 'Representing the buyer',
  seller: 'Representing the seller',
  both: 'Representing both sides',
};

/** `agents` are those whom a coordinator can choose from. An agent adds contracts for themselves. */
function AddForm({ agents }: { agents?: readonly Named[] }): ReactNode {
  const session = useLoggedIn();
  const dispatch = useDispatch();
  const [picked, setPicked] = useState(
    session.agentEmail ?? (agents?.length === 1 ? agents[0]?.email : undefined),
  );
  const agent = agents ? agents.find(({ email }) => email === picked)?.email : session.email;
  const access = useAccess(agent ?? skipToken);
  const onlySide = useOnlySide((agents && agent) ?? skipToken);
  const navigate = useNavigate();
  const keyed = useIdempotency();
  // The id is chosen here, so that a double click or a retry can only ever make one contract.
  const [contractId] = useState(newId);
  const [createContract, { data: saved, error }] = useCreateContractMutation();
  const form = useForm<FieldValues, unknown, NewContract>({
    resolver: zodResolver(schema),
    defaultValues: BLANK,
  });
  const { errors, isDirty, isSubmitting, isSubmitted } = form.formState;
  const { reading, choice, findings } = useReadContract(agent ?? session.email, form);
  const isRead = reading.read !== undefined;
  const hasDoubts = findings.some(isDoubtful);
  const unsaved = isDirty || choice.touched || reading.files.length > 0;
  const hasErrors = Object.keys(errors).length > 0 || (isSubmitted && (choice.problems.size > 0 || !agent));

  const lookup = useAddressLookup((unit) => form.setValue('apartment', unit));

  const sameDeal = useSameDealCheck(agent ?? session.email, contractId);
  const failure = sameDeal.failure ?? (error && failureOf(error));

  const openContract = async (): Promise<void> =>
    navigate(detailsPath({ contract_id: contractId }), {
      ...AFTER_SAVING,
      state: { ...AFTER_SAVING.state, created: true },
    });

  async function create(contract: NewContract): Promise<void> {
    if (!(await sameDeal.confirm(contract))) return;
    const result = await createContract(
      keyed({
        ...contract,
        ...choice.request,
        ...reading.proof,
        contract_id: contractId,
        agent_email: agent,
      }),
    );
    if (result.data) {
      // So that Open lists the new contract.
      if (agents && agent) dispatch(agentChosen(agent));
      return reading.files.length > 0 ? undefined : openContract();
    }
    const { fields } = failureOf(result.error);
    if (fields.plan_version) choice.reload();
    if (fields.receipt) return;
    for (const [field, message] of Object.entries(fields)) form.setError(field, { message });
  }

  // Confirming may correct the address, so the form is read again afterwards.
  async function confirmAndCreate(): Promise<void> {
    if (hasDoubts) return focusDoubts();
    if (agent && choice.problems.size === 0 && (await lookup.confirm())) await form.handleSubmit(create)();
  }

  function problem(): string | false {
    if (failure) return describeWriteFailure(failure);
    return hasErrors ? CHECK_THE_FIELDS : isSubmitted && hasDoubts && CONFIRM_FIRST;
  }

  // If the subscription lapses while the form is being filled in, the form stays, so that nothing typed is lost.
  const isLapsed = access?.allowed === false;
  if (isLapsed && !unsaved && (agents?.length ?? 1) === 1) return <SubscriptionRequired />;

  function agentError(): string | undefined {
    if (isLapsed) return 'This agent needs an active subscription to create contracts.';
    if (picked && !agent) return `You are no longer on the team of ${picked}.`;
    return isSubmitted && !agent ? 'Please choose an agent' : undefined;
  }

  return (
    <Page
      title="Create New Contract"
      lead={!isRead && 'An address and two dates are enough. People and the price come next.'}
      back={DASHBOARD}
    >
      <FileIntake reading={reading} findings={findings} what="contract" isOpen={!isSubmitting && !saved}>
        <TrySample reader={reading.reader} />
      </FileIntake>
      <FormProvider {...form}>
        <Form onSubmit={form.handleSubmit(confirmAndCreate)}>
          <BesideFile reading={reading} findings={findings} glance={<PlanGlance choice={choice} />}>
            <div className={classes.columns}>
              <div>
                {agents && (
                  <Panel title="Whose Contract">
                    <AgentField
                      agents={agents}
                      value={agent ?? ''}
                      error={agentError()}
                      onChange={setPicked}
                    />
                  </Panel>
                )}
                {isRead && (
                  <Panel title="Your Side">
                    <SideField
                      only={onlySide}
                      hint="The contract does not say whom you represent. Please check this."
                    />
                  </Panel>
                )}
                <PropertyFields lookup={lookup} />
                <Panel title="Contract Dates">
                  <KeyDateFields />
                  {!isRead && <SideField only={onlySide} />}
                </Panel>
                {isRead && <PeopleAndPriceFields />}
                <PlanFields choice={choice} />
              </div>
              <PlanPreview choice={choice} />
            </div>
          </BesideFile>
          <FormBar
            status={isRead ? REPRESENTING[form.watch('side')] : 'Every date can be changed later'}
            error={problem()}
          >
            {failure?.fields.contract_id && (
              <Button
                component="a"
                href={detailsPath({ contract_id: contractId })}
                target="_blank"
                variant="default"
              >
                Open it in a new tab
              </Button>
            )}
            <WithoutReceipt reading={reading} failure={failure} />
            <Button type="submit" loading={isSubmitting} disabled={choice.isLoading || reading.isBusy}>
              Create Contract
            </Button>
          </FormBar>
        </Form>
      </FormProvider>
      {sameDeal.dialog}
      {saved && reading.files.length > 0 && (
        <FilingDialog what="contract" saved={saved} files={reading.files} onDone={openContract} />
      )}
      <UnsavedGuard unsaved={unsaved} />
    </Page>
  );
}

function CoordinatorsForm(): ReactNode {
  const { data: agents, error, refetch } = useAgentsQuery(undefined, { refetchOnFocus: true });
  if (!agents)
    return error ? <LoadFailure message={failureOf(error).message} retry={refetch} /> : <Loading />;
  return (
    <WithAgent isMissing={agents.length === 0}>
      <AddForm agents={agents} />
    </WithAgent>
  );
}

export function AddPage(): ReactNode {
  const { role } = useLoggedIn();
  if (role === 'Agent') return <AddForm />;
  if (role === 'Transaction Coordinator') return <CoordinatorsForm />;
  return (
    <DeadEnd icon={IconLock} title="Your agent adds contracts">
      To add one yourself, log in as an Agent or a Transaction Coordinator.
    </DeadEnd>
  );
}
