import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { CLIENT_ID } from '#command-api/identity/built-in/tokens.ts';
import { callIdentity } from '#command-api/identity/testing/served.ts';
import { codeIn, readMail, waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { ensureBuilt } from '../build/build.js';
import { readSettings } from '../settings/settings.ts';
import { apiClient } from '../testing/client.ts';
import { startCommand } from '../testing/command.ts';
import { createTestDatabase } from '../testing/database.ts';
import { eventStoreUrlFor } from '../testing/event-log.ts';
import { PASSWORD } from '../testing/product.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { foldedViews, storedViews } from '../testing/views.ts';
import { startWriters } from '../testing/writers.ts';
import { openEventLog } from '../wiring/event-log.ts';

beforeAll(ensureBuilt, 300_000);

const patiently = { timeout: 30_000, interval: 100 };
const email = 'agent@example.com';

async function startApi(env) {
  const command = startCommand(['serve', '--only', 'api'], env);
  const url = await command.prints(/http:\/\/127\.0\.0\.1:\d+/);
  const identity = (operation, body) =>
    callIdentity(`${url}/identity/`, operation, { ClientId: CLIENT_ID, ...body });
  const signIn = (password) =>
    identity('InitiateAuth', {
      AuthFlow: 'USER_PASSWORD_AUTH',
      AuthParameters: { USERNAME: email, PASSWORD: password },
    });
  return { url, identity, signIn };
}

async function startWorker(env) {
  const command = startCommand(['serve', '--only', 'worker'], { ...env, METRICS_PORT: '0' });
  const url = await command.prints(/http:\S+(?=\/metrics)/);
  const leads = async () => /^\w+projector_leading 1$/m.test(await (await fetch(`${url}/metrics`)).text());
  return { ...command, leads, health: async () => (await fetch(`${url}/api/health`)).json() };
}

test.each(['postgres', 'eventstoredb'])(
  'on %s, two APIs and two workers act as one',
  { timeout: 180_000 },
  async (storeName) => {
    const { url, db, pool, drop } = await createTestDatabase();
    onTestFinished(drop);
    const env = {
      DATABASE_URL: url,
      EVENTSTORE_URL: await eventStoreUrlFor(url, storeName),
      DATA_DIR: temporaryFolder(),
      REMINDERS: 'off',
      RATE_LIMIT_PER_MINUTE: '1000000',
    };
    const mailFolder = join(env.DATA_DIR, 'mail');

    // All four meet on an empty database.
    const [a, b, ...workers] = await Promise.all([
      startApi(env),
      startApi(env),
      startWorker(env),
      startWorker(env),
    ]);

    // A code and a token from one API are good at the other.
    await a.identity('SignUp', { Username: email, Password: PASSWORD });
    await b.identity('ConfirmSignUp', {
      Username: email,
      ConfirmationCode: codeIn(await waitForMail(mailFolder, email)),
    });
    const { AuthenticationResult: tokens } = await a.signIn(PASSWORD);
    const [atA, atB] = [a, b].map((api) => apiClient(api.url, tokens.IdToken));

    async function expectOwnWrites(round) {
      for (let n = 0; n < 6; n++) {
        const [writer, reader] = n % 2 ? [atA, atB] : [atB, atA];
        const id = await writer.createContract({ buyer_email: `buyer-${round}-${n}@example.com` });
        expect(
          (await reader.get('/contracts', { limit: 1000 })).body.Items.map((item) => item.contract_id),
        ).toContain(id);
        await reader.editContract(id, { sale_price: 500_000 });
        expect(await writer.readContract(id)).toMatchObject({ sale_price: 500_000 });
      }
    }
    await expectOwnWrites('before');

    // Three commands queue one morning's digests while two workers send them.
    const reminding = [1, 2, 3].map(
      () => startCommand(['remind', '--now', '2027-03-02T15:00:00Z'], env).finished,
    );
    expect((await Promise.all(reminding)).map(({ exitCode }) => exitCode)).toEqual([0, 0, 0]);
    const buyers = [0, 1, 2, 3, 4, 5].map((n) => `buyer-before-${n}@example.com`);
    for (const buyer of buyers) await waitForMail(mailFolder, buyer);
    await waitForMail(mailFolder, email, { count: 2 });

    // The leader is killed under load, and the other takes over.
    const writers = startWriters([atA, atB]);
    let leading = [];
    const countLeaders = async () => {
      leading = await Promise.all(workers.map(({ leads }) => leads()));
      return leading.filter(Boolean).length;
    };
    await expect.poll(countLeaders, patiently).toBe(1);
    const [leader, survivor] = leading[0] ? workers : workers.toReversed();
    leader.signal('SIGKILL');
    await expect.poll(survivor.leads, patiently).toBe(true);
    for (const [id, comments] of await writers.stop()) {
      expect((await atA.readContract(id)).steps[2].comments).toBe(comments);
    }
    await expectOwnWrites('after');
    const store = await openEventLog(readSettings(env), { db, pool });
    onTestFinished(store.close);
    await expect.poll(() => storedViews(db), patiently).toEqual(await foldedViews(db, store));
    expect(await survivor.health()).toMatchObject({ status: 'ok' });
    expect((await readMail(mailFolder)).map(({ to }) => to).sort()).toEqual([email, email, ...buyers]);

    // Signing out at one API ends the session at the other, and wrong passwords at both add up.
    await b.identity('GlobalSignOut', { AccessToken: tokens.AccessToken });
    expect((await atA.get('/contracts')).status).toBe(401);
    for (let n = 0; n < 10; n++)
      await expect([a, b][n % 2].signIn('Wrong-passw0rd')).rejects.toMatchObject({ status: 400 });
    for (const api of [a, b]) await expect(api.signIn(PASSWORD)).rejects.toMatchObject({ status: 429 });
  },
);
