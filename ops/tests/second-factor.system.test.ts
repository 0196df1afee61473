import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { appCode, enrol } from '#command-api/identity/testing/authenticator.ts';
import { callIdentity } from '#command-api/identity/testing/served.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { ensureBuilt } from '../build/build.js';
import { apiClient } from '../testing/client.ts';
import { startCommand } from '../testing/command.ts';
import { createTestDatabase } from '../testing/database.ts';
import { PASSWORD, startProduct } from '../testing/product.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';

beforeAll(ensureBuilt, 300_000);

const run = (args, { DATABASE_URL }) =>
  startCommand(args, { DATA_DIR: temporaryFolder(), DATABASE_URL }).finished;

async function serve(env) {
  const app = await startProduct({ env, store: 'postgres' });
  onTestFinished(app.stop);
  const call = (operation, body) =>
    callIdentity(`${app.url}/identity/`, operation, { ClientId: 'closingcountdown', ...body });
  async function signInWith(USERNAME, SOFTWARE_TOKEN_MFA_CODE) {
    const { ChallengeName, Session } = await call('InitiateAuth', {
      AuthFlow: 'USER_PASSWORD_AUTH',
      AuthParameters: { USERNAME, PASSWORD },
    });
    const reply = await call('RespondToAuthChallenge', {
      ChallengeName,
      Session,
      ChallengeResponses: { USERNAME, SOFTWARE_TOKEN_MFA_CODE },
    });
    return apiClient(app.url, reply.AuthenticationResult.IdToken);
  }
  return { ...app, call, signInWith };
}

test('a factor and its rule survive a restore, and an operator can remove it or log people out', {
  timeout: 180_000,
}, async () => {
  const old = await serve({});
  const [{ email, tokens, post, put }, bystander] = [await old.user('broker'), await old.user('buyer')];
  await post('/brokerage', { name: 'Sample Realty' });
  const secret = await enrol(`${old.url}/identity/`, tokens);
  const { RecoveryCodes } = await old.call('GenerateRecoveryCodes', { AccessToken: tokens.AccessToken });
  await put('/brokerage/second-factor', { required: true });

  const [file, database] = [join(temporaryFolder(), 'office.tar.gz'), await createTestDatabase()];
  onTestFinished(database.drop);
  const env = { DATABASE_URL: database.url };
  expect(await run(['backup', file], old.env)).toMatchObject({ exitCode: 0 });
  expect(await run(['restore', file], env)).toMatchObject({ exitCode: 0 });
  const app = await serve(env);
  await app.signInWith(email, RecoveryCodes[0]);
  const lostPhone = await app.signInWith(email, appCode(secret, { steps: 1 }));
  expect((await lostPhone.get('/contracts')).status).toBe(200);

  expect(await run(['remove-second-factor', bystander.email], env)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('has no second factor'),
  });
  expect(await run(['remove-second-factor', email.toUpperCase()], env)).toMatchObject({ exitCode: 0 });
  expect((await lostPhone.get('/contracts')).status).toBe(401);
  await waitForMail(app.mailFolder, email, { subject: /second factor was removed/ });
  const users = [await app.signIn(email), await app.signIn(bystander.email)];
  const statuses = () => Promise.all(users.map(async (user) => (await user.get('/contracts')).status));
  expect(await statuses()).toEqual([403, 200]);

  await run(['log-out', email], env);
  expect(await statuses()).toEqual([401, 200]);
  await run(['log-out', '--everyone'], env);
  expect(await statuses()).toEqual([401, 401]);
});
