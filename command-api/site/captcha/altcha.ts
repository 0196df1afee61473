import { randomInt } from 'node:crypto';
import { createChallenge, verifySolution } from 'altcha-lib';
import { deriveKey } from 'altcha-lib/algorithms/pbkdf2';
import { z } from 'zod';
import type { Clock } from '#event-store/clock.ts';
import type { Database } from '#projections/database.ts';
import { HOUR_MS } from '#workers/limits/limits.ts';
import { loadCaptchaSecret } from '#workers/site/captcha-secret.ts';
import type { Captcha } from './captcha.ts';

const LIFETIME_MS = HOUR_MS;

// The server derives one key, and the browser must try up to TRIES keys to find it.
const ROUNDS_PER_KEY = 2000;
const TRIES = 2000;

const challengeReply = z.object({
  parameters: z.object({
    algorithm: z.string(),
    cost: z.number(),
    // Not ALTCHA's own `expiresAt`, which the widget would compare with the visitor's clock.
    data: z.object({ issuedAt: z.iso.datetime() }),
    keyLength: z.number(),
    keyPrefix: z.string(),
    nonce: z.string(),
    salt: z.string(),
  }),
  signature: z.string(),
});

const answer = z.object({
  challenge: challengeReply,
  solution: z.object({ counter: z.number(), derivedKey: z.string() }),
});

function readAnswer(token: string): z.infer<typeof answer> | null {
  try {
    return answer.parse(JSON.parse(Buffer.from(token, 'base64').toString()));
  } catch {
    return null;
  }
}

/** Proof of work, set and checked by this server. No other party sees the visitor. */
export function createAltcha(db: Database, clock: Clock): Captcha {
  let secret: string | undefined;
  async function signing(): Promise<{ deriveKey: typeof deriveKey; hmacSignatureSecret: string }> {
    secret ??= await loadCaptchaSecret(db);
    return { deriveKey, hmacSignatureSecret: secret };
  }

  return {
    registerRoutes(api): void {
      api.get(
        '/captcha',
        {
          config: { public: true },
          schema: { tags: ['Contact'], summary: 'An ALTCHA challenge', response: { 200: challengeReply } },
        },
        async () =>
          challengeReply.parse(
            await createChallenge({
              ...(await signing()),
              algorithm: 'PBKDF2/SHA-256',
              cost: ROUNDS_PER_KEY,
              counter: randomInt(TRIES),
              data: { issuedAt: clock() },
            }),
          ),
      );
    },

    async solvedPuzzle(token): Promise<string | null> {
      const given = readAnswer(token);
      if (!given) return null;
      const { data, nonce } = given.challenge.parameters;
      if (Date.parse(clock()) - Date.parse(data.issuedAt) > LIFETIME_MS) return null;
      const { verified } = await verifySolution({ ...given, ...(await signing()) });
      return verified ? nonce : null;
    },
  };
}
