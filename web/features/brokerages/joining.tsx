import { Button, Checkbox, TextInput } from '@mantine/core';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { AffiliationReply } from '#command-api/brokerages/schemas.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { count } from '#web/shared/contract/wording.ts';
import { Form } from '#web/shared/ui/form.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import type { Brokerage } from './api.ts';
import classes from './brokerage.module.css';
import { useUnfiledQuery } from './files-api.ts';
import { idsOf, Terms, UnfiledList } from './terms.tsx';
import { useCommand } from './use-command.ts';

/** Lists the contracts that joining would put on file, and only then renders the buttons in `children`. */
function Bringing({ children }: { children(contractIds: string[]): ReactNode }): ReactNode {
  const { data: contracts, error, refetch } = useUnfiledQuery();
  if (!contracts)
    return error ? <LoadFailure message={failureOf(error).message} retry={refetch} /> : <Loading />;
  return (
    <>
      <Terms />
      {contracts.length > 0 ? (
        <div>
          <h3>{count(contracts.length, 'open contract')} of yours will go on file</h3>
          <UnfiledList contracts={contracts} />
        </div>
      ) : (
        <p className={classes.remark}>You have no open contracts to put on file.</p>
      )}
      {children(idsOf(contracts))}
    </>
  );
}

export function FoundBrokerage({ folded }: { folded: boolean }): ReactNode {
  const [asked, setAsked] = useState(false);
  const [name, setName] = useState('');
  const [suggested_checklist, setSuggested] = useState(true);
  const { dispatch, busy, problem } = useCommand('POST /brokerage');
  if (folded && !asked) {
    return (
      <Button variant="subtle" onClick={() => setAsked(true)}>
        Set up a brokerage of your own instead
      </Button>
    );
  }
  const found = (contract_ids: string[]) => (event: SubmitEvent) => {
    event.preventDefault();
    dispatch({ name, contract_ids, suggested_checklist });
  };
  return (
    <Panel title="Set Up a Brokerage" aside="You become its broker">
      <Bringing>
        {(contractIds) => (
          <Form onSubmit={found(contractIds)}>
            <TextInput
              label="Brokerage name"
              autoComplete="organization"
              value={name}
              onChange={(event) => setName(event.currentTarget.value)}
            />
            <Checkbox
              label="Start with the suggested checklist of documents"
              description="Each file then needs its contract, disclosures and settlement statement. You can change the list."
              checked={suggested_checklist}
              onChange={(event) => setSuggested(event.currentTarget.checked)}
            />
            {problem && <Notice kind="error">{problem}</Notice>}
            <div className={classes.buttons}>
              <Button type="submit" loading={busy}>
                Set up brokerage
              </Button>
            </div>
          </Form>
        )}
      </Bringing>
    </Panel>
  );
}

type Invitation = AffiliationReply['invitations'][number];

function InvitationPanel({ invitation, own }: { invitation: Invitation; own: Brokerage | null }): ReactNode {
  const { brokerage_id, name, role, brokers } = invitation;
  const [join, decline] = [useCommand('POST /brokerage/join'), useCommand('POST /brokerage/leave')];
  const problem = join.problem ?? decline.problem;
  const buttons = (contract_ids?: string[]): ReactNode => (
    <div className={classes.buttons}>
      {contract_ids && (
        <Button loading={join.busy} onClick={() => join.dispatch({ brokerage_id, contract_ids })}>
          Accept and join
        </Button>
      )}
      <Button variant="default" loading={decline.busy} onClick={() => decline.dispatch({ brokerage_id })}>
        Decline
      </Button>
    </div>
  );
  return (
    <Panel title={`Invitation from ${name}`} aside={role === 'broker' ? 'As a broker' : 'As an agent'}>
      <p>
        Anyone can give a brokerage any name, so check that you know its brokers:{' '}
        <strong>{brokers.join(', ')}</strong>.{own && ` To accept, leave ${own.name} first.`}
      </p>
      {own ? buttons() : <Bringing>{buttons}</Bringing>}
      {problem && <Notice kind="error">{problem}</Notice>}
    </Panel>
  );
}

export function Invitations({
  invitations,
  own,
}: {
  invitations: Invitation[];
  own: Brokerage | null;
}): ReactNode {
  return invitations.map((invitation) => (
    <InvitationPanel key={invitation.brokerage_id} invitation={invitation} own={own} />
  ));
}
