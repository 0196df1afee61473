import { solveChallenge } from 'altcha-lib';
import { deriveKey } from 'altcha-lib/algorithms/pbkdf2';

export const toToken = (answer) => Buffer.from(JSON.stringify(answer)).toString('base64');

/** Fetches a challenge and does the work that the widget would. */
export async function solveAltcha(client) {
  const { body: challenge } = await client.get('/captcha');
  return { challenge, solution: await solveChallenge({ challenge, deriveKey }) };
}
