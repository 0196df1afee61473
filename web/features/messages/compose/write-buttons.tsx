import { Button } from '@mantine/core';
import { IconMail } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import type { ContractRecord, StepRecord } from '#domain/contracts/record.ts';
import { useWriteMessage } from '#web/shared/contract/write-message.ts';
import { IconButton } from '#web/shared/ui/icon-button.tsx';
import { NoticeLine } from '#web/shared/ui/notice-line.tsx';
import { usePageActions } from '#web/shared/ui/page-actions.ts';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { useMessagesInfiniteQuery } from '../api.ts';
import classes from './write-buttons.module.css';

const CANCELLATION = 'cancellation';

/** The button in a contract's header, and the same in Ctrl+K. */
export function WriteButton({ contract: { contract_id } }: { contract: ContractRecord }): ReactNode {
  const write = useWriteMessage();
  const open = (): void => write?.({ contract_id });
  usePageActions([{ label: 'Write a message', icon: IconMail, run: open }]);
  return (
    <Button variant="default" leftSection={<IconMail size={16} aria-hidden />} onClick={open}>
      Write
    </Button>
  );
}

export function WriteAboutStep({
  contract,
  step,
}: {
  contract: ContractRecord;
  step: StepRecord;
}): ReactNode {
  const write = useWriteMessage();
  return (
    write && (
      <IconButton
        icon={IconMail}
        className={classes.step}
        label={`Write about step ${step.step}`}
        title="Write a message about this step"
        onClick={() => write({ contract_id: contract.contract_id, step_id: step.step_id })}
      />
    )
  );
}

/** Shown to whoever has just cancelled the contract, until its latest message is the cancellation. */
export function CancellationOffer({ contract }: { contract: ContractRecord }): ReactNode {
  const { contract_id } = contract;
  const write = useWriteMessage();
  const isOffered = useLocation().state?.justCancelled === true && contract.cancellation !== null;
  const { data } = useMessagesInfiniteQuery({ contract_id, limit: '1' }, { skip: !isOffered });
  if (!isOffered || data?.pages[0]?.Items[0]?.template_id === CANCELLATION) return null;
  return (
    <NoticeLine
      action={
        <QuietButton onClick={() => write?.({ contract_id, template_id: CANCELLATION })}>
          Write to them
        </QuietButton>
      }
    >
      The people on this contract have not been told that it is cancelled.
    </NoticeLine>
  );
}
