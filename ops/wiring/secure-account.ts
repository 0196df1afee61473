import type { Dependencies } from '#command-api/dependencies.ts';
import type { Clock } from '#event-store/clock.ts';
import { secureAccount } from '#workers/api-keys/end-keys.ts';
import { endFeedOf } from '#workers/daily-work/feed-tokens.ts';
import { pauseWebhooksOf } from '#workers/webhooks/pauses.ts';

export const accountSecurer =
  (clock: Clock): Dependencies['secureAccount'] =>
  async (tx, email, { everywhere = false, by = email } = {}) => {
    const ended = await secureAccount(tx, email, clock(), by);
    await pauseWebhooksOf(tx, email);
    // A password that was only forgotten must not cost someone their calendar of deadlines.
    if (everywhere) await endFeedOf(tx, email);
    return ended;
  };
