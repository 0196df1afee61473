import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { count } from '#web/shared/contract/wording.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import type { Brokerage } from './api.ts';
import classes from './brokerage.module.css';
import { CommandDialog } from './command-dialog.tsx';
import { useUnfiledQuery } from './files-api.ts';
import { idsOf, Terms, UnfiledList } from './terms.tsx';
import { useCommand } from './use-command.ts';

/** Lists a member's open contracts that are not on file: those released, restored or reopened since they joined. */
export function NotOnFile(): ReactNode {
  const { data: contracts = [] } = useUnfiledQuery();
  const { dispatch, busy, problem } = useCommand('POST /brokerage/file');
  if (contracts.length === 0) return null;
  return (
    <Panel title="Not on File" aside={`${count(contracts.length, 'open contract')} of yours`}>
      <UnfiledList contracts={contracts} />
      {problem && <Notice kind="error">{problem}</Notice>}
      <div className={classes.buttons}>
        <Button loading={busy} onClick={() => dispatch({ contract_ids: idsOf(contracts) })}>
          Put on file
        </Button>
      </div>
    </Panel>
  );
}

interface LeaveBrokerageDialogProps {
  brokerage: Pick<Brokerage, 'brokerage_id' | 'name'>;
  onClose(): void;
}

export function LeaveBrokerageDialog({
  brokerage: { brokerage_id, name },
  onClose,
}: LeaveBrokerageDialogProps): ReactNode {
  return (
    <CommandDialog
      title={`Leave ${name}?`}
      effect="Your contracts stay on file there. You keep working on open ones unless a broker reassigns them, and can only read them once they are closed or cancelled. Your new ones are private."
      button="Leave"
      danger
      route="POST /brokerage/leave"
      body={{ brokerage_id }}
      onClose={onClose}
    />
  );
}

export function OwnMembership({ brokerage }: { brokerage: Brokerage }): ReactNode {
  const [leaving, setLeaving] = useState(false);
  return (
    <Panel title="Your Membership">
      <Terms />
      <div className={classes.buttons}>
        <Button variant="default" onClick={() => setLeaving(true)}>
          Leave brokerage
        </Button>
      </div>
      {leaving && <LeaveBrokerageDialog brokerage={brokerage} onClose={() => setLeaving(false)} />}
    </Panel>
  );
}
