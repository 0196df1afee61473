import { Button } from '@mantine/core';
import { IconWebhookOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router-dom';
import { REFRESHING, useWebhooksQuery } from '#web/features/webhooks/api.ts';
import { DeliveriesPanel } from '#web/features/webhooks/deliveries-panel.tsx';
import { WebhookPanel } from '#web/features/webhooks/webhook-panel.tsx';
import { failureOf } from '#web/shared/api/failure.ts';
import { Page } from '#web/shared/ui/page.tsx';
import { DeadEnd, LoadFailure, Loading } from '#web/shared/ui/states.tsx';

const BACK = { to: '/programs', label: 'Keys and webhooks' };

export function WebhookPage(): ReactNode {
  const { id } = useParams();
  const { data, error, refetch } = useWebhooksQuery(undefined, REFRESHING);
  const webhook = data?.Items.find(({ webhook_id }) => webhook_id === id);
  if (data && !webhook) {
    const back = (
      <Button component={Link} to={BACK.to}>
        {BACK.label}
      </Button>
    );
    return (
      <DeadEnd icon={IconWebhookOff} title="No such webhook" action={back}>
        It was removed, or is not yours to manage.
      </DeadEnd>
    );
  }
  return (
    <Page title="Webhook" back={BACK} narrow>
      {!webhook && (error ? <LoadFailure message={failureOf(error).message} retry={refetch} /> : <Loading />)}
      {webhook && <WebhookPanel webhook={webhook} />}
      {webhook && <DeliveriesPanel webhook={webhook} />}
    </Page>
  );
}
