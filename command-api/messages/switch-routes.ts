import pLimit from 'p-limit';
import { switchClientReminders } from '#domain/contracts/switch-reminders.ts';
import { RequestRefused } from '#workers/errors.ts';
import { changeContract } from '../contracts/change-contract.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { type ClientRemindersSwitched, clientRemindersSwitch, clientRemindersSwitched } from './schemas.ts';

/** Concurrent commands share a commit and one wait for the views. */
const CONTRACTS_AT_ONCE = 25;

export function clientRemindersRoute(api: Api, deps: Dependencies): void {
  api.post(
    '/contracts/client-reminders',
    {
      config: { key: 'write' },
      schema: {
        tags: ['Reminders'],
        summary: 'Turn on or off the mail to everyone outside the team, on one contract or many',
        description: 'Each contract stands alone: one that is refused does not hold up the others.',
        body: clientRemindersSwitch,
        response: { 200: clientRemindersSwitched },
      },
    },
    async (request) => {
      const { contract_ids, on } = request.body;
      const outcome: ClientRemindersSwitched = { switched: [], refused: [] };
      await pLimit(CONTRACTS_AT_ONCE).map(new Set(contract_ids), async (id) => {
        try {
          await changeContract(deps, request, id, (contract, context) =>
            switchClientReminders(contract, on, context),
          );
          outcome.switched.push(id);
        } catch (error) {
          if (!(error instanceof RequestRefused)) throw error;
          outcome.refused.push({ contract_id: id, error: error.message });
        }
      });
      return outcome;
    },
  );
}
