import { Button, Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { isDeleted } from '#web/shared/contract/contract-gate.tsx';
import { useActorNames } from '#web/shared/contract/use-actor-names.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { isMember, useAffiliationQuery } from './api.ts';
import classes from './brokerage.module.css';
import { CommandDialog } from './command-dialog.tsx';
import { NewAgentSelect } from './new-agent-select.tsx';
import { OpenPoints } from './open-points.tsx';
import { ReviewBadge } from './review-badge.tsx';

type Act = 'review' | 'reassign' | 'release';

function Supervise({
  act,
  contract,
  onClose,
}: {
  act: Act;
  contract: ContractRecord;
  onClose(): void;
}): ReactNode {
  const { contract_id } = contract;
  // Live updates go on behind the dialog, but the review must record the version that the broker read.
  const [version] = useState(contract.version);
  const [words, setWords] = useState('');
  const [agent_email, setAgent] = useState('');
  const { data, error } = useAffiliationQuery();
  const brokerage = data?.brokerage;
  const navigate = useNavigate();
  const wordsField = (label: string): ReactNode => (
    <Textarea
      label={`${label} (optional)`}
      value={words}
      onChange={(event) => setWords(event.currentTarget.value)}
    />
  );

  if (act === 'review') {
    return (
      <CommandDialog
        title="Sign off your review"
        effect="This says that the file is in order. It approves no document: approve or return each one under Documents. Your sign-off and note go into the history for good, and a note is mailed to the agent's team. From now on only a broker can withdraw the documents on file. A later change to its terms or documents asks for a new review."
        button="Sign off"
        route="POST /contract/review"
        body={{ contract_id, version, note: words }}
        onClose={onClose}
      >
        <OpenPoints contract_id={contract_id} />
        {wordsField('Note')}
      </CommandDialog>
    );
  }
  if (act === 'reassign') {
    return (
      <CommandDialog
        title="Reassign this contract"
        effect={`The new agent and their team take it over, with its history. ${contract.agent_name ?? contract.agent_email} and their team can no longer work on it.`}
        button="Reassign contract"
        route="POST /contract/reassign"
        body={{ contract_id, agent_email, reason: words }}
        onClose={onClose}
      >
        {!data && error && <Notice kind="info">{failureOf(error).message}</Notice>}
        <NewAgentSelect
          members={brokerage?.members ?? []}
          former={contract.agent_email}
          value={agent_email}
          onChange={setAgent}
        />
        {wordsField('Reason')}
      </CommandDialog>
    );
  }
  return (
    <CommandDialog
      title="Release this contract?"
      effect={`It leaves the brokerage with ${contract.agent_name ?? contract.agent_email}. Brokers can no longer open it or its history, and only its file number stays in the transaction log. If you must keep a record, export its history first.`}
      button="Release contract"
      danger
      route="POST /contract/release"
      body={{ contract_id, reason: words }}
      onClose={onClose}
      onStored={() =>
        navigate('/brokerage', { replace: true, state: { done: 'The contract was released.' } })
      }
    >
      {wordsField('Reason')}
    </CommandDialog>
  );
}

function Supervision({ contract }: { contract: ContractRecord }): ReactNode {
  const [act, setAct] = useState<Act>();
  const brokerage = useAffiliationQuery(undefined, { refetchOnMountOrArgChange: true }).data?.brokerage;
  const isOpen = contract.contract_status === 'Pending';
  const isLeftBehind = brokerage && !isDeleted(contract) && !isMember(brokerage, contract.agent_email);
  return (
    <>
      <div className={`${classes.buttons} no-print`}>
        <Button
          variant={contract.filing?.review_state === 'current' ? 'default' : 'filled'}
          onClick={() => setAct('review')}
        >
          Review
        </Button>
        <Button variant="default" onClick={() => setAct('reassign')}>
          Reassign
        </Button>
        <Button variant="default" onClick={() => setAct('release')}>
          Release
        </Button>
      </div>
      {isLeftBehind && (
        <div className={classes.wide}>
          <Notice kind={isOpen ? 'warning' : 'info'}>
            {contract.agent_name ?? contract.agent_email} has left the brokerage,{' '}
            {isOpen
              ? 'and can work on this contract until you reassign it.'
              : 'so this file is read-only, except while you wait for a document. To open it to their team, ask for one or return one, under Documents.'}
          </Notice>
        </div>
      )}
      {act && <Supervise act={act} contract={contract} onClose={() => setAct(undefined)} />}
    </>
  );
}

/** The file number and review, for the agent's team and the brokers. `children` go under them. */
export function FilingPanel({
  contract,
  children,
}: {
  contract: ContractRecord;
  children?: ReactNode;
}): ReactNode {
  const { filing } = contract;
  const nameOf = useActorNames(contract);
  if (!filing?.review_state) return null;
  const { review } = filing;
  return (
    <section className={classes.filing} aria-label="Brokerage file">
      <div>
        <div className={classes.who}>
          <h2>File {filing.file_number}</h2>
          <ReviewBadge state={filing.review_state} />
        </div>
        <p className={classes.remark}>
          {filing.brokerage_name}
          {review && ` · Reviewed by ${nameOf(review.by)} on ${formatInstant(review.at, contract.time_zone)}`}
        </p>
        {filing.review_state === 'outdated' && (
          <p className={classes.remark}>Its terms or documents have changed since. History says how.</p>
        )}
        {review?.note && <p className={classes.note}>{review.note}</p>}
        {children}
      </div>
      {contract.rights.includes('supervise') && <Supervision contract={contract} />}
    </section>
  );
}
