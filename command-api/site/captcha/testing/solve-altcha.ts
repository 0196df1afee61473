import { createChallenge, solveChallenge } from 'altcha-lib';
import { deriveKey } from 'altcha-lib/algorithms/pbkdf2';

export const toToken = (answer) => Buffer.from(JSON.stringify(answer)).toString('base64');

/** Fetches a challenge and does the work that the widget would. */
export async function solveAltcha(client) {
  const { body: challenge } = await client.get('/captcha');
  return { challenge, solution: await solveChallenge({ challenge, deriveKey }) };
}

/** The answer to a challenge that is signed as the server's own are, but that the first try solves. */
export async function solveEasyAltcha({ anonymous, db }) {
  const { algorithm, cost, data } = (await anonymous.get('/captcha')).body.parameters;
  const { secret } = await db.selectFrom('captcha_secret').select('secret').executeTakeFirstOrThrow();
  const challenge = await createChallenge({
    algorithm,
    cost,
    data,
    counter: 0,
    deriveKey,
    hmacSignatureSecret: secret,
  });
  return { challenge, solution: await solveChallenge({ challenge, deriveKey }) };
}
