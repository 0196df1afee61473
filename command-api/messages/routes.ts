import { z } from 'zod';
import { contractId } from '#domain/contracts/input.ts';
import { CONTRACT_DELETED } from '#domain/contracts/rights.ts';
import { loadAccount } from '#event-store/repositories.ts';
import type { Database } from '#projections/database.ts';
import { defaultZones } from '#projections/messages/digest-candidates.ts';
import { unlessAway } from '#projections/runner/upgrade/away.ts';
import { RequestRefused } from '#workers/errors.ts';
import { reachOf } from '#workers/messages/reach.ts';
import { isMailFailing } from '#workers/outbox/status.ts';
import { changeSettings, findRecipients } from '#workers/people/recipients.ts';
import { openContract } from '../contracts/access.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { requireUnchanged } from '../http/read-only.ts';
import {
  contractReminders,
  mailStatus,
  type ReminderSettings,
  reminderSettings,
  reminderSettingsChange,
} from './schemas.ts';

const tags = ['Reminders'];

async function settingsOf(db: Database, email: string): Promise<ReminderSettings> {
  const [[own], zones] = await Promise.all([
    findRecipients(db, [email]),
    unlessAway(defaultZones(db, [email])),
  ]);
  return {
    enabled: own?.enabled ?? true,
    time_zone: own?.time_zone ?? null,
    default_time_zone: zones?.get(email) ?? null,
  };
}

export function reminderRoutes(api: Api, deps: Dependencies): void {
  const { db, accounts } = deps;

  api.get(
    '/contract/reminders',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: "Whether a contract's reminders reach each of its people",
        querystring: z.object({ contract_id: contractId }),
        response: { 200: contractReminders },
      },
    },
    async ({ query, caller }) => {
      const { contract } = await openContract(deps, query.contract_id, caller, 'internal');
      if (contract.archive) throw new RequestRefused(CONTRACT_DELETED);
      const reach = await reachOf(deps, contract, await loadAccount(accounts, contract.agent.email));
      return {
        recipients: reach.map(({ lastSentAt, shutOut, ...rest }) => ({
          ...rest,
          last_sent_at: lastSentAt,
          shut_out: shutOut,
        })),
      };
    },
  );

  api.get(
    '/reminders/settings',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: "The caller's settings for the daily e-mail",
        response: { 200: reminderSettings },
      },
    },
    ({ caller }) => settingsOf(db, caller.email),
  );

  api.patch(
    '/reminders/settings',
    {
      config: { sentBack: reminderSettings },
      schema: {
        tags,
        summary: 'Turn the daily e-mail on or off, or choose its time zone',
        body: reminderSettingsChange,
        response: { 200: reminderSettings },
      },
    },
    async (request) => {
      const { body, caller } = request;
      await requireUnchanged(request, () => settingsOf(db, caller.email));
      await changeSettings(db, caller.email, body);
      return settingsOf(db, caller.email);
    },
  );
}

/** Public, because someone who waits for a sign-in code has no token yet. */
export function mailStatusRoute(api: Api, { db, mailRoute: delivery }: Dependencies): void {
  api.get(
    '/mail/status',
    {
      config: { public: true },
      schema: { tags, summary: 'Whether mail leaves the server', response: { 200: mailStatus } },
    },
    async () => ({ delivery, failing: await isMailFailing(db) }),
  );
}
