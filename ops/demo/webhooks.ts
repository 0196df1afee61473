import { randomUUID } from 'node:crypto';
import type { Dependencies } from '#command-api/dependencies.ts';
import { pauseWebhook } from '#workers/webhooks/pauses.ts';
import { addWebhook } from '#workers/webhooks/webhooks.ts';
import { AGENT } from './office.ts';

/** It is paused and its host is made up, so the changes that follow wait for it, and nothing is sent. */
export async function seedWebhook({ db, store, clock }: Dependencies): Promise<void> {
  const id = randomUUID();
  await addWebhook(db, {
    id,
    email: AGENT.email,
    brokerageId: null,
    url: 'https://crm.example/hooks/closings',
    types: ['SaleClosed', 'AppointmentBooked', 'NoteWritten'],
    now: clock(),
    head: await store.head(),
  });
  await pauseWebhook(db, id, 'asked');
}
