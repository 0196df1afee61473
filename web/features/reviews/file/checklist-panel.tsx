import { IconLock, IconLockOpen, IconPlus } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { useChecklistQuery } from '#web/shared/contract/checklist-api.ts';
import { isDeleted } from '#web/shared/contract/contract-gate.tsx';
import { useActorNames } from '#web/shared/contract/use-actor-names.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import classes from './checklist.module.css';
import { type DocumentActions, ItemRow, OtherRow } from './checklist-row.tsx';
import { type Act, RulingDialog } from './ruling-dialog.tsx';
import { progressOf, retentionOf } from './standing.tsx';

interface ChecklistPanelProps extends DocumentActions {
  contract: ContractRecord;
  today: CalendarDate;
  /** Shows the checklist as it was at the contract's version, read-only. */
  isPast: boolean;
}

/** What a brokerage's file needs and has, for the agent's team and the brokers. */
export function ChecklistPanel({ contract, today, isPast, ...actions }: ChecklistPanelProps): ReactNode {
  const { contract_id } = contract;
  const query = useChecklistQuery(
    { contract_id, version: isPast ? contract.version : undefined },
    { refetchOnMountOrArgChange: true },
  );
  const nameOf = useActorNames(contract);
  const [act, setAct] = useState<Act>();
  const checklist = query.currentData;
  if (!checklist) {
    return (
      <Panel title="Checklist">
        {query.error ? (
          <LoadFailure message={failureOf(query.error).message} retry={query.refetch} />
        ) : (
          <Loading />
        )}
      </Panel>
    );
  }

  const { Items, other_documents, hold } = checklist;
  const isBroker = !isPast && contract.rights.includes('supervise');
  const rule = isBroker && !isDeleted(contract) ? setAct : undefined;
  const context = { ...actions, contract, today, nameOf, rule };
  const itemsOf = (documentId: string): string[] =>
    Items.filter(({ documents }) => documents.some((each) => each.document_id === documentId)).map(
      ({ item_id }) => item_id,
    );
  // For the team, the list of documents below says all that there is to say of the rest.
  const others = other_documents.filter(({ note, conflicts }) => isBroker || note || conflicts.length > 0);
  return (
    <Panel title="Checklist" aside={progressOf(checklist)} flush>
      {hold && (
        <div className={classes.inset}>
          <Notice kind="warning">
            On hold by {nameOf(hold.by)}: {hold.reason}
          </Notice>
        </div>
      )}
      {Items.length > 0 && (
        <ul className={classes.list} aria-label="Required documents">
          {Items.map((item) => (
            <ItemRow key={item.item_id} item={item} itemsOf={itemsOf} context={context} />
          ))}
        </ul>
      )}
      {others.length > 0 && (
        <>
          <h3 className={classes.heading}>Not on the checklist</h3>
          <ul className={classes.list}>
            {others.map((document) => (
              <OtherRow key={document.document_id} document={document} context={context} />
            ))}
          </ul>
        </>
      )}
      <div className={classes.foot}>
        <p>{retentionOf(checklist)}. Nothing is deleted automatically.</p>
        {rule && (
          <QuietButton icon={IconPlus} onClick={() => rule({ kind: 'request' })}>
            Ask for another document
          </QuietButton>
        )}
        {isBroker && (
          <QuietButton
            icon={hold ? IconLockOpen : IconLock}
            onClick={() => setAct({ kind: hold ? 'lift' : 'hold' })}
          >
            {hold ? 'Lift the hold' : 'Put on hold'}
          </QuietButton>
        )}
      </div>
      {act && <RulingDialog contractId={contract_id} act={act} onClose={() => setAct(undefined)} />}
    </Panel>
  );
}
