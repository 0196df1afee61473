import { resolve } from 'node:path';
import { z } from 'zod';
import { addDays } from '#domain/calendar/dates.ts';
import { MINUTES_TO_UNDO } from '#domain/messages/drafts/automatic.ts';
import { createLogger } from '../../logger.ts';
import { readSettings } from '../../settings/settings.ts';
import { startServer } from '../../wiring/server.ts';
import { morningClock } from '../site/clockwork.ts';
import type { Site } from '../site/site.ts';
import { admitAgent, prepare } from './agents.ts';

const MESSAGES = 12;
const TEMPLATE = 'step-completed';

const templates = z.object({
  Items: z.array(z.object({ template_id: z.string(), fingerprint: z.string() })),
});
const created = z.object({ contract_id: z.string() });

/**
 * Completes steps a quarter of an hour in the past, through an API with its own clock, so that their messages fall
 * due one by one over the next `overMs`. Returns the contracts' ids.
 */
export async function planDelayedMessages(site: Site, overMs: number): Promise<string[]> {
  const morning = morningClock(site.began);
  let behindMs = (MINUTES_TO_UNDO + 1) * 60_000;
  const clock = (): string => new Date(Date.parse(morning()) - behindMs).toISOString();
  const { url = '', stop } = await startServer({
    settings: readSettings({ ...site.env, PORT: '0', SMTP_URL: `smtp://127.0.0.1:${site.mail.port}` }),
    only: 'api',
    clock,
    logger: createLogger('silent'),
    say: () => {},
    webRoot: resolve(import.meta.dirname, '../web'),
  });
  try {
    const agent = await admitAgent(site.database.db, url, 'planner');
    const { Items } = templates.parse(await prepare(url, agent, { method: 'GET', path: '/templates' }));
    const { fingerprint } = Items.find(({ template_id }) => template_id === TEMPLATE) ?? {};
    const switched = { template_id: TEMPLATE, automatic: true, fingerprint };
    await prepare(url, agent, { method: 'PATCH', path: '/template/automatic', body: switched });
    const today = clock().slice(0, 10);
    const ids: string[] = [];
    for (let number = 1; number <= MESSAGES; number++) {
      behindMs = MINUTES_TO_UNDO * 60_000 - (overMs * number) / MESSAGES;
      const body = {
        address: `${number} Delayed St`,
        city: 'Phoenix',
        state: 'AZ',
        zipcode: '85018',
        contract_acceptance_date: addDays(today, -8),
        closing_date: addDays(today, 30),
        side: 'buyer',
        buyer_name: 'Bea Sample',
        buyer_email: `delayed-${number}@example.com`,
      };
      const { contract_id } = created.parse(
        await prepare(url, agent, { method: 'POST', path: '/contract', body }),
      );
      const done = { contract_id, step_id: 'inspection', status: 'Completed' };
      await prepare(url, agent, { method: 'PATCH', path: '/contract/step', body: done });
      ids.push(contract_id);
    }
    return ids;
  } finally {
    await stop();
  }
}
