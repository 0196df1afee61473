import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { WebhookReply } from '#command-api/webhooks/schemas.ts';
import { DAYS_KEPT, PAUSE_WORDS } from '#domain/webhooks/webhook.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import list from '#web/shared/ui/record-list.module.css';
import { useWebhookCommand } from './api.ts';
import { RemoveDialog, TypesDialog } from './webhook-dialogs.tsx';
import classes from './webhooks.module.css';
import { at, WebhookBadges } from './wording.tsx';

function Trouble({ paused_because, failing_since }: WebhookReply): ReactNode {
  if (paused_because)
    return (
      <Notice kind="warning">
        {PAUSE_WORDS[paused_because]} Changes wait for up to {DAYS_KEPT} days, and go when you resume it.
      </Notice>
    );
  return (
    failing_since && (
      <Notice kind="warning">
        It has taken nothing since {at(failing_since)}. We keep trying, and pause it after a day.
      </Notice>
    )
  );
}

export function WebhookPanel({ webhook }: { webhook: WebhookReply }): ReactNode {
  const { webhook_id, url, types, state, created_at, owner } = webhook;
  const [dialog, setDialog] = useState<'types' | 'remove'>();
  const [test, change] = [useWebhookCommand('/webhooks/test'), useWebhookCommand('/webhooks')];
  const problem = test.problem ?? change.problem;
  const close = (): void => setDialog(undefined);
  return (
    <Panel
      title="Receiver"
      aside={
        <span className={list.title}>
          <WebhookBadges webhook={webhook} />
        </span>
      }
    >
      <Trouble {...webhook} />
      <div>
        <p className={list.secret}>{url}</p>
        <p className={list.remark}>{types?.join(', ') ?? 'Every change'}.</p>
        <p className={list.remark}>
          Added {at(created_at)}. Its owner is {owner}.
        </p>
      </div>
      {problem && <Notice kind="error">{problem}</Notice>}
      <div className={classes.actions}>
        <Button
          variant={state === 'paused' ? 'default' : 'filled'}
          loading={test.busy}
          onClick={() => test.dispatch({ webhook_id })}
        >
          Send a test
        </Button>
        <Button
          variant={state === 'paused' ? 'filled' : 'default'}
          loading={change.busy}
          onClick={() => change.dispatch({ webhook_id, paused: state !== 'paused' })}
        >
          {state === 'paused' ? 'Resume' : 'Pause'}
        </Button>
        <Button variant="default" onClick={() => setDialog('types')}>
          Choose types
        </Button>
        <Button variant="default" onClick={() => setDialog('remove')}>
          Remove
        </Button>
      </div>
      {dialog === 'types' && <TypesDialog webhook={webhook} onClose={close} />}
      {dialog === 'remove' && <RemoveDialog webhook={webhook} onClose={close} />}
    </Panel>
  );
}
