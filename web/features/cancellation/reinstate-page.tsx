import { zodResolver } from '@hookform/resolvers/zod';
import { Button, Textarea } from '@mantine/core';
import { IconHome } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { Link, useNavigate } from 'react-router-dom';
import { wallClockAt } from '#domain/calendar/wall-clock.ts';
import { reinstateInput } from '#domain/contract/cancel-contract.ts';
import { isOverdue } from '#domain/contract/progress.ts';
import type { ContractRecord } from '#domain/contract/record.ts';
import { formatAddress } from '#domain/places/address.ts';
import { Form, FormBar } from '#web/ui/form.tsx';
import { Notice } from '#web/ui/notice.tsx';
import { Page } from '#web/ui/page.tsx';
import { Panel } from '#web/ui/panel.tsx';
import { useNow } from '#web/ui/use-now.ts';
import { ContractGate } from '../contracts/contract-gate.tsx';
import { NotInThisStatus } from '../contracts/not-in-this-status.tsx';
import { backToDetails, detailsPath } from '../contracts/paths.ts';
import { count } from '../contracts/wording.ts';
import { describeWriteFailure, failureOf } from '../server/failure.ts';
import { useIdempotency } from '../server/idempotency.ts';
import { useReinstateContractMutation } from './api.ts';

function Reinstate({ contract }: { contract: ContractRecord }): ReactNode {
  const navigate = useNavigate();
  const keyed = useIdempotency();
  const now = wallClockAt(useNow(), contract.time_zone);
  const [reinstateContract, { error }] = useReinstateContractMutation();
  const { register, handleSubmit, formState } = useForm({
    resolver: zodResolver(reinstateInput),
    defaultValues: { contract_id: contract.contract_id },
  });
  const reinstate = handleSubmit(async (body) => {
    const { data } = await reinstateContract(keyed(body));
    if (data) await navigate(detailsPath(contract), { replace: true });
  });
  const overdue = contract.steps.filter((step) => isOverdue(step, now)).length;

  if (!contract.cancellation)
    return <NotInThisStatus contract={contract} icon={IconHome} title="This contract is not cancelled" />;
  return (
    <Page
      title="Reinstate Contract"
      lead="The deal is on again. It returns to everyone's lists, and its reminders start again."
      back={backToDetails(contract)}
      narrow
    >
      <Form onSubmit={reinstate}>
        <Panel title={formatAddress(contract)}>
          {overdue > 0 && (
            <Notice kind="warning">
              Its dates stay as they were, so {count(overdue, 'step')} will be overdue at once. If new dates
              were signed, amend the contract next.
            </Notice>
          )}
          <Textarea
            label="Reason (optional)"
            description="Only your team sees this."
            styles={{ input: { minHeight: '6rem' } }}
            error={formState.errors.reason?.message}
            {...register('reason')}
          />
        </Panel>
        <FormBar error={error && describeWriteFailure(failureOf(error))}>
          <Button component={Link} to={detailsPath(contract)} variant="default">
            Leave it cancelled
          </Button>
          <Button type="submit" loading={formState.isSubmitting}>
            Reinstate contract
          </Button>
        </FormBar>
      </Form>
    </Page>
  );
}

export function ReinstatePage(): ReactNode {
  return <ContractGate right="edit">{(contract) => <Reinstate contract={contract} />}</ContractGate>;
}
