import { Button } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import type { AgentInfo } from '#command-api/teams/schemas.ts';
import { MAX_TEAM_SIZE } from '#domain/account/team.ts';
import { TEAM_IS_FULL } from '#domain/account/team-input.ts';
import type { Side } from '#domain/contract/party.ts';
import { FormBar } from '#web/ui/form.tsx';
import { Notice } from '#web/ui/notice.tsx';
import { Page } from '#web/ui/page.tsx';
import { Panel } from '#web/ui/panel.tsx';
import { DeadEnd, LoadFailure, Loading } from '#web/ui/states.tsx';
import { UnsavedGuard } from '#web/ui/unsaved-guard.tsx';
import { describeWriteFailure, failureOf } from '../server/failure.ts';
import { useIdempotency } from '../server/idempotency.ts';
import { useLoggedIn } from '../session/session.ts';
import { AddMember } from './add-member.tsx';
import { useSaveTeamMutation, useTeamQuery } from './api.ts';
import { type Edits, editedTeam, withEdit } from './draft.ts';
import { MemberList } from './member-list.tsx';
import classes from './teams.module.css';

const STALE =
  'Your team was changed elsewhere while you were editing. Your own changes are kept: check the list, and save again.';

const bringIntoView = (element: HTMLElement | null): void =>
  void element?.scrollIntoView({ block: 'nearest' });

function TeamEditor({ loaded, reload }: { loaded: AgentInfo; reload(): Promise<unknown> }): ReactNode {
  const keyed = useIdempotency();
  const [saveTeam] = useSaveTeamMutation();
  const [lastSaved, setLastSaved] = useState(loaded);
  const [edits, setEdits] = useState<Edits>({});
  const [typed, setTyped] = useState('');
  const [outcome, setOutcome] = useState<'saving' | 'saved' | { problem: string }>();
  const list = useRef<HTMLDivElement>(null);

  const saved = lastSaved.version > loaded.version ? lastSaved : loaded;
  const members = editedTeam(saved, edits);
  const changed = Object.keys(edits).length > 0;
  const leaving = saved.subscription_users.filter((email) => edits[email] === null);

  // Where the button that was pressed goes away, the keyboard carries on from the list.
  const focusList = (): void => list.current?.focus({ preventScroll: true });

  function edit(email: string, side: Side | null): void {
    // An edit made while a save is under way would be taken for saved.
    if (outcome === 'saving') return;
    setEdits(withEdit(saved, edits, email, side));
    setOutcome(undefined);
    if (side === null) focusList();
  }

  function add(email: string, side: Side): void {
    if (outcome === 'saving') return;
    edit(email, side);
    setTyped('');
    if (members.length + 1 === MAX_TEAM_SIZE) focusList();
  }

  async function save(): Promise<void> {
    if (members.length > MAX_TEAM_SIZE) return setOutcome({ problem: TEAM_IS_FULL });
    setOutcome('saving');
    const { data, error } = await saveTeam(
      keyed({
        email: saved.email,
        subscription_users: members.map(({ email }) => email),
        sides: Object.fromEntries(members.map(({ email, side }) => [email, side])),
        version: saved.version,
      }),
    );
    if (!data) {
      const failure = failureOf(error);
      if (failure.status === 409) await reload();
      return setOutcome({ problem: failure.status === 409 ? STALE : describeWriteFailure(failure) });
    }
    setLastSaved(data);
    setEdits({});
    setOutcome('saved');
    focusList();
  }

  return (
    <>
      <div ref={list} tabIndex={-1} className={classes.list}>
        <Panel title="Current Users" aside={`${members.length}/${MAX_TEAM_SIZE} users`} flush>
          <MemberList members={members} edits={edits} onEdit={edit} />
        </Panel>
      </div>
      {outcome === 'saved' && (
        <div ref={bringIntoView}>
          <Notice kind="success">Users updated successfully</Notice>
        </div>
      )}
      {members.length < MAX_TEAM_SIZE && (
        <AddMember members={members} typed={typed} onType={setTyped} onAdd={add} />
      )}
      {changed && (
        <FormBar
          error={typeof outcome === 'object' && outcome.problem}
          status={
            leaving.length > 0 ? (
              <>
                Saving ends access for <strong className={classes.address}>{leaving.join(', ')}</strong>
              </>
            ) : (
              'Nothing changes until you save'
            )
          }
        >
          <Button loading={outcome === 'saving'} onClick={save}>
            Save Changes
          </Button>
        </FormBar>
      )}
      <UnsavedGuard unsaved={changed || typed !== ''} />
    </>
  );
}

function Team({ email }: { email: string }): ReactNode {
  const { data, error, isFetching, refetch } = useTeamQuery(email);
  if (data) return <TeamEditor loaded={data} reload={refetch} />;
  return error && !isFetching ? (
    <LoadFailure message={failureOf(error).message} retry={refetch} />
  ) : (
    <Loading />
  );
}

export function TeamPage(): ReactNode {
  const { email, role } = useLoggedIn();
  if (role !== 'Agent') {
    return (
      <DeadEnd icon={IconLock} title="Only agents manage a team">
        To manage your own, log in as an Agent.
      </DeadEnd>
    );
  }
  return (
    <Page
      title="Manage Team Access"
      lead={`Up to ${MAX_TEAM_SIZE} people can work on your contracts. They log in as Transaction Coordinators, and need no subscription.`}
      narrow
    >
      <Team email={email} />
    </Page>
  );
}
