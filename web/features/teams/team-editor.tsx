import { Button } from '@mantine/core';
import { type ReactNode, useRef, useState } from 'react';
import type { AgentInfo } from '#command-api/teams/schemas.ts';
import type { Side } from '#domain/side.ts';
import { TEAM_IS_FULL } from '#domain/teams/input.ts';
import { MAX_TEAM_SIZE } from '#domain/teams/team.ts';
import { failureOf, isUnconfirmed } from '#web/shared/api/failure.ts';
import type { WithKey } from '#web/shared/api/idempotency.ts';
import { type Outcome, useMergingSave } from '#web/shared/conflicts/use-merging-save.tsx';
import { useTeamQuery } from '#web/shared/session/teams.ts';
import { FormBar } from '#web/shared/ui/form.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { UnsavedGuard } from '#web/shared/ui/unsaved-guard.tsx';
import { AddMember } from './add-member.tsx';
import { useSaveTeamMutation } from './api.ts';
import { type Edits, editedTeam, mergeEdits, withEdit } from './draft.ts';
import { MemberList } from './member-list.tsx';
import classes from './teams.module.css';

const bringIntoView = (element: HTMLElement | null): void =>
  void element?.scrollIntoView({ block: 'nearest' });

interface TeamEditorProps {
  loaded: AgentInfo;
  load(): Promise<AgentInfo | undefined>;
}

function TeamEditor({ loaded, load }: TeamEditorProps): ReactNode {
  const [saveTeam] = useSaveTeamMutation();
  const [saved, setSaved] = useState(loaded);
  const [edits, setEdits] = useState<Edits>({});
  const [typed, setTyped] = useState('');
  const [isUnsure, setUnsure] = useState(false);
  const [isDone, setDone] = useState(false);
  const list = useRef<HTMLDivElement>(null);

  const members = editedTeam(saved, edits);
  // An unconfirmed save may have been stored, so even with every edit undone there is something to save.
  const changed = Object.keys(edits).length > 0 || isUnsure;
  // A newer list is adopted only while there are no edits. Otherwise saving merges it, and asks about conflicts.
  if (!changed && loaded.version > saved.version) setSaved(loaded);
  const leaving = saved.subscription_users.filter((email) => edits[email] === null);

  // For when the pressed button disappears, so that the keyboard focus is not lost.
  const focusList = (): void => list.current?.focus({ preventScroll: true });

  function edit(email: string, side: Side | null): void {
    // Ignored during a save, because the save would clear this edit without having sent it.
    if (saving.isSaving) return;
    setEdits(withEdit(saved, edits, email, side));
    setDone(false);
    saving.forget();
    if (side === null) focusList();
  }

  function add(email: string, side: Side): void {
    if (saving.isSaving) return;
    edit(email, side);
    setTyped('');
    if (members.length + 1 === MAX_TEAM_SIZE) focusList();
  }

  async function send(from: AgentInfo, changes: Edits, keyed: WithKey): Promise<Outcome> {
    const team = editedTeam(from, changes);
    if (team.length > MAX_TEAM_SIZE) return { status: 400, message: TEAM_IS_FULL, fields: {} };
    const { data, error } = await saveTeam(
      keyed({
        email: from.email,
        subscription_users: team.map(({ email }) => email),
        sides: Object.fromEntries(team.map(({ email, side }) => [email, side])),
        version: from.version,
      }),
    );
    if (error && isUnconfirmed(failureOf(error))) setUnsure(true);
    if (!data) return error;
    setUnsure(false);
    setSaved(data);
    setEdits({});
    setDone(true);
    focusList();
    return undefined;
  }

  const saving = useMergingSave<AgentInfo, Edits>({
    send,
    load,
    merge: mergeEdits,
    adopt(latest, merged): void {
      setSaved(latest);
      setEdits(merged);
    },
  });

  return (
    <>
      <div ref={list} tabIndex={-1} className={classes.list}>
        <Panel title="Current Users" aside={`${members.length}/${MAX_TEAM_SIZE} users`} flush>
          <MemberList members={members} names={loaded.names} edits={edits} onEdit={edit} />
        </Panel>
      </div>
      {isDone && (
        <div ref={bringIntoView}>
          <Notice kind="success">Users updated successfully</Notice>
        </div>
      )}
      {members.length < MAX_TEAM_SIZE && (
        <AddMember members={members} typed={typed} onType={setTyped} onAdd={add} />
      )}
      {changed && (
        <FormBar
          error={saving.problem}
          status={
            leaving.length > 0 ? (
              <>
                <span>
                  Saving ends access for <strong className={classes.address}>{leaving.join(', ')}</strong>
                </span>
                . Clients' links that they copied or sent are replaced by e-mail.
              </>
            ) : (
              'Nothing changes until you save'
            )
          }
        >
          <Button loading={saving.isSaving} onClick={() => saving.save(saved, edits)}>
            Save Changes
          </Button>
        </FormBar>
      )}
      {saving.dialog}
      <UnsavedGuard unsaved={changed || typed !== ''} />
    </>
  );
}

export function Team({ email }: { email: string }): ReactNode {
  const { data, error, isFetching, refetch } = useTeamQuery(email);
  if (data)
    return (
      <TeamEditor
        loaded={data}
        load={() =>
          refetch()
            .unwrap()
            .catch(() => undefined)
        }
      />
    );
  return error && !isFetching ? (
    <LoadFailure message={failureOf(error).message} retry={refetch} />
  ) : (
    <Loading />
  );
}
