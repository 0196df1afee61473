import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router-dom';
import type { DeliveryReply, WebhookReply } from '#command-api/webhooks/schemas.ts';
import { DAYS_KEPT, type DeliveryState } from '#domain/webhooks/webhook.ts';
import { PagedList } from '#web/shared/api/paged-list.tsx';
import { count } from '#web/shared/contract/wording.ts';
import { Badge, type Tone } from '#web/shared/ui/badge.tsx';
import { Choice, optionsOf } from '#web/shared/ui/choice.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import classes from '#web/shared/ui/record-list.module.css';
import { REFRESHING, useDeliveriesInfiniteQuery, useWebhookCommand } from './api.ts';
import { at } from './wording.tsx';

const LABELS: Record<DeliveryState, string> = {
  waiting: 'Waiting',
  delivered: 'Delivered',
  failed: 'Failed',
  withheld: 'Not sent',
};

const TONES: Record<DeliveryState, Tone> = {
  waiting: 'yellow',
  delivered: 'green',
  failed: 'red',
  withheld: 'grey',
};

function outcomeOf({ state, status, error, attempts, tried_at, next_try_at }: DeliveryReply): string {
  if (state === 'withheld' || !tried_at) return error ?? 'Not tried yet.';
  return [
    error ?? `It answered ${status}.`,
    attempts > 1 ? `Tried ${count(attempts, 'time')}, last ${at(tried_at)}.` : `Tried ${at(tried_at)}.`,
    next_try_at ? `Next try ${at(next_try_at)}.` : '',
  ].join(' ');
}

function DeliveryRow({ delivery, webhook }: { delivery: DeliveryReply; webhook: WebhookReply }): ReactNode {
  const { delivery_id, type, state, contract_id, address, queued_at } = delivery;
  const { dispatch, busy, problem } = useWebhookCommand('/webhooks/resend');
  const canGo = state !== 'waiting' || delivery.next_try_at !== null;
  return (
    <li>
      <div>
        <p className={classes.title}>
          <strong className={classes.name}>{type}</strong>
          <Badge tone={TONES[state]}>{LABELS[state]}</Badge>
        </p>
        <p className={classes.remark}>
          {address && (
            <>
              <Link to={`/contract-history/${contract_id}`}>{address}</Link> ·{' '}
            </>
          )}
          {at(queued_at)}
        </p>
        <p className={classes.remark}>{outcomeOf(delivery)}</p>
        {problem && <Notice kind="error">{problem}</Notice>}
      </div>
      {canGo && (
        <Button
          variant="default"
          loading={busy}
          aria-label={`Resend ${type} of ${at(queued_at)}`}
          onClick={() => dispatch({ webhook_id: webhook.webhook_id, delivery_id })}
        >
          Resend
        </Button>
      )}
    </li>
  );
}

export function DeliveriesPanel({ webhook }: { webhook: WebhookReply }): ReactNode {
  const [shown, setShown] = useState<DeliveryState | 'all'>('all');
  const params = { webhook_id: webhook.webhook_id, state: shown === 'all' ? undefined : shown, limit: '25' };
  const query = useDeliveriesInfiniteQuery(params, REFRESHING);
  return (
    <Panel
      title="Deliveries"
      aside={
        <Choice<typeof shown>
          aria-label="Show"
          data={optionsOf({ all: 'All', ...LABELS })}
          value={shown}
          onChange={setShown}
        />
      }
    >
      <PagedList query={query} empty={<p className={classes.remark}>None in the last {DAYS_KEPT} days.</p>}>
        {(deliveries) => (
          <ul className={classes.list} aria-label="Deliveries, newest first">
            {deliveries.map((delivery) => (
              <DeliveryRow key={delivery.delivery_id} delivery={delivery} webhook={webhook} />
            ))}
          </ul>
        )}
      </PagedList>
    </Panel>
  );
}
