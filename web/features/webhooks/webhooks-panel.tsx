import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router-dom';
import type { WebhookReply } from '#command-api/webhooks/schemas.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { Panel } from '#web/shared/ui/panel.tsx';
import classes from '#web/shared/ui/record-list.module.css';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { useWebhooksQuery } from './api.ts';
import { NewWebhookDialog } from './new-webhook-dialog.tsx';
import { at, describeTypes, hostOf, WebhookBadges } from './wording.tsx';

function WebhookRow({ webhook }: { webhook: WebhookReply }): ReactNode {
  const { webhook_id, brokerage, owner, created_at, waiting } = webhook;
  return (
    <li>
      <div>
        <p className={classes.title}>
          <strong className={classes.name}>{hostOf(webhook)}</strong>
          <WebhookBadges webhook={webhook} />
        </p>
        <p className={classes.remark}>
          {describeTypes(webhook)}.{waiting > 0 && ` ${waiting} waiting.`}
        </p>
        <p className={classes.remark}>
          Added {at(created_at)}.{brokerage && ` Its owner is ${owner}.`}
        </p>
      </div>
      <Button
        component={Link}
        to={`/programs/webhooks/${webhook_id}`}
        variant="default"
        aria-label={`Open ${hostOf(webhook)}`}
      >
        Open
      </Button>
    </li>
  );
}

/** `brokerage` is the name of the one whose broker the user is. */
export function WebhooksPanel({ brokerage }: { brokerage: string | undefined }): ReactNode {
  const { data, error, refetch } = useWebhooksQuery(undefined, { refetchOnMountOrArgChange: true });
  const [isAdding, setAdding] = useState(false);
  return (
    <Panel title="Webhooks">
      <p>A webhook tells a program the moment that something changes, such as when a sale closes.</p>
      {!data && (error ? <LoadFailure message={failureOf(error).message} retry={refetch} /> : <Loading />)}
      {data?.Items.length === 0 && <p className={classes.remark}>You have no webhooks.</p>}
      {!!data?.Items.length && (
        <ul className={classes.list} aria-label="Webhooks">
          {data.Items.map((webhook) => (
            <WebhookRow key={webhook.webhook_id} webhook={webhook} />
          ))}
        </ul>
      )}
      <div>
        <Button onClick={() => setAdding(true)}>New webhook</Button>
      </div>
      {isAdding && <NewWebhookDialog brokerage={brokerage} onClose={() => setAdding(false)} />}
    </Panel>
  );
}
