import { type ReactNode, useState } from 'react';
import { Link } from 'react-router-dom';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { count } from '#web/shared/contract/wording.ts';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import linkButton from '#web/shared/ui/link-button.module.css';
import { Notice } from '#web/shared/ui/notice.tsx';
import { toSearch } from '#web/shared/ui/use-url-filters.ts';
import { type Brokerage, isMember, nameOf } from './api.ts';
import { useReassignOpenMutation } from './files-api.ts';
import { NewAgentSelect } from './new-agent-select.tsx';

interface ReassignAllProps {
  brokerage: Brokerage;
  former: string;
  onClose(): void;
  onStored(words: string): void;
}

function ReassignAll({ brokerage, former, onClose, onStored }: ReassignAllProps): ReactNode {
  const [agent_email, setAgent] = useState('');
  const [reassign, { isLoading, error }] = useReassignOpenMutation();

  async function submit(): Promise<void> {
    const { data: moved } = await reassign({ former, agent_email });
    if (moved !== undefined)
      onStored(`${count(moved, 'contract')} went to ${nameOf(brokerage, agent_email)}.`);
  }

  return (
    <FormDialog
      title="Reassign all open contracts"
      button="Reassign contracts"
      busy={isLoading}
      problem={error && describeWriteFailure(failureOf(error))}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>
        The new agent and their team take over every open contract of {nameOf(brokerage, former)}, who can
        then no longer work on them. Both are e-mailed about each. Closed and cancelled contracts stay on file
        under their agent, who can read them but not change them.
      </p>
      <NewAgentSelect members={brokerage.members} former={former} value={agent_email} onChange={setAgent} />
    </FormDialog>
  );
}

/** The open contracts of agents who have left. */
export function LeftBehind({ brokerage }: { brokerage: Brokerage }): ReactNode {
  const [former, setFormer] = useState<string>();
  const [done, setDone] = useState<string>();
  const leavers = brokerage.agents_on_file.filter(
    ({ email, open }) => open > 0 && !isMember(brokerage, email),
  );
  return (
    <>
      {done && <Notice kind="success">{done}</Notice>}
      {leavers.map(({ email, open }) => (
        <Notice key={email} kind="warning">
          {nameOf(brokerage, email)} has left, with{' '}
          <Link to={`/brokerage?${toSearch({ agent: email, status: 'Pending' })}`}>
            {count(open, 'open contract')}
          </Link>{' '}
          to reassign or release.{' '}
          {open > 1 && (
            <button type="button" className={linkButton.link} onClick={() => setFormer(email)}>
              Reassign all
            </button>
          )}
        </Notice>
      ))}
      {former && (
        <ReassignAll
          brokerage={brokerage}
          former={former}
          onClose={() => setFormer(undefined)}
          onStored={(words) => {
            setFormer(undefined);
            setDone(words);
          }}
        />
      )}
    </>
  );
}
