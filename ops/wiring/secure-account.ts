import type { Dependencies } from '#command-api/dependencies.ts';
import type { Clock } from '#event-store/clock.ts';
import { secureAccount } from '#workers/api-keys/end-keys.ts';
import { pauseWebhooksOf } from '#workers/webhooks/pauses.ts';

export const accountSecurer =
  (clock: Clock): Dependencies['secureAccount'] =>
  async (tx, email) => {
    const ended = await secureAccount(tx, email, clock());
    await pauseWebhooksOf(tx, email);
    return ended;
  };
