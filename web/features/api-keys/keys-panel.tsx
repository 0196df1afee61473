import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { KeyReply } from '#command-api/api-keys/schemas.ts';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import classes from '#web/shared/ui/record-list.module.css';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { useApiKeysQuery } from './api.ts';
import { NewKeyDialog } from './new-key-dialog.tsx';
import { RevokeDialog } from './revoke-dialog.tsx';
import { SCOPE_LABELS } from './wording.ts';

function KeyRow({ apiKey, onRevoke }: { apiKey: KeyReply; onRevoke(): void }): ReactNode {
  const { name, scope, brokerage, last_four, created_by, created_at, last_used_at } = apiKey;
  return (
    <li>
      <div>
        <p className={classes.title}>
          <strong className={classes.name}>{name}</strong>
          <Badge tone={scope === 'write' ? 'yellow' : 'grey'}>{SCOPE_LABELS[scope]}</Badge>
          {brokerage && <Badge tone="blue">Brokerage</Badge>}
        </p>
        <p className={classes.remark}>
          Ends in {last_four}. Made {formatInstant(created_at, browserZone())}
          {brokerage && ` by ${created_by}`}.
        </p>
        <p className={classes.remark}>
          {last_used_at ? `Last used ${formatInstant(last_used_at, browserZone())}.` : 'Never used.'}
        </p>
      </div>
      <Button variant="default" aria-label={`Revoke ${name}`} onClick={onRevoke}>
        Revoke
      </Button>
    </li>
  );
}

/** `brokerage` is the name of the one whose broker the user is. */
export function KeysPanel({ brokerage }: { brokerage: string | undefined }): ReactNode {
  const { data, error, refetch } = useApiKeysQuery();
  const [isMaking, setMaking] = useState(false);
  const [revoking, setRevoking] = useState<KeyReply>();
  const [revoked, setRevoked] = useState<string>();

  function startKey(): void {
    setRevoked(undefined);
    setMaking(true);
  }

  return (
    <Panel title="API Keys">
      <p>
        A key lets a program in without your password, with at most your own rights. The keys that you made
        all end when you get a new password or log out everywhere.
      </p>
      {!data && (error ? <LoadFailure message={failureOf(error).message} retry={refetch} /> : <Loading />)}
      {data?.Items.length === 0 && <p className={classes.remark}>You have no keys.</p>}
      {!!data?.Items.length && (
        <ul className={classes.list}>
          {data.Items.map((apiKey) => (
            <KeyRow key={apiKey.key_id} apiKey={apiKey} onRevoke={() => setRevoking(apiKey)} />
          ))}
        </ul>
      )}
      {revoked && <Notice kind="success">The key “{revoked}” is revoked.</Notice>}
      <div>
        <Button onClick={startKey}>New key</Button>
      </div>
      {isMaking && <NewKeyDialog brokerage={brokerage} onClose={() => setMaking(false)} />}
      {revoking && (
        <RevokeDialog
          apiKey={revoking}
          onRevoked={() => setRevoked(revoking.name)}
          onClose={() => setRevoking(undefined)}
        />
      )}
    </Panel>
  );
}
