import { randomBytes, randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { cheapHash } from '#command-api/identity/testing/cheap-hash.ts';
import { callIdentity } from '#command-api/identity/testing/served.ts';
import { systemClock } from '#event-store/clock.ts';
import { tables } from '#workers/identity/tables.ts';
import { admitUser } from '#workers/identity/users.ts';
import { createLogger } from '../logger.ts';
import { readSettings } from '../settings/settings.ts';
import { startServer } from '../wiring/server.ts';
import { apiClient } from './client.ts';
import { eventStoreUrlFor } from './event-log.ts';
import { createKeyedDatabase } from './keyed-database.ts';
import { copyTemplateDatabase } from './template-database.ts';

export const PASSWORD = 'Made-up-passw0rd';

/** Its random part has no digit and no vowel, so a test's search for "4B" or "450" never finds it by chance. */
export const uniqueEmail = (name) =>
  `${name}-${Array.from(randomBytes(9), (byte) => 'gjkqvwxz'[byte % 8]).join('')}@example.com`;

/**
 * The real server in this process, on a free port and a database of its own. `env` holds settings.
 * A test that opens pages calls `ensureBuilt()` first. The daily jobs are off unless `env` switches them on.
 * `store` is `postgres` or `eventstoredb`; TEST_STORE sets it for a whole run.
 */
export async function startProduct({
  env = {},
  clock = systemClock,
  only = undefined,
  store = process.env.TEST_STORE || 'postgres',
} = {}) {
  // The template's views follow a log in Postgres.
  const createDatabase =
    store === 'postgres' && !env.EVENTSTORE_URL ? copyTemplateDatabase : createKeyedDatabase;
  const database = env.DATABASE_URL ? undefined : await createDatabase();
  const dataDir = await mkdtemp(join(tmpdir(), 'closing-countdown-'));
  const defaults = {
    PORT: '0',
    DATA_DIR: dataDir,
    DATABASE_URL: database?.url,
    EVENTSTORE_URL: await eventStoreUrlFor(env.DATABASE_URL ?? database.url, store),
    REMINDERS: 'off',
    BACKUPS: 'off',
    DAILY_SEALS: 'off',
    RATE_LIMIT_PER_MINUTE: '1000000',
  };
  const settings = readSettings({ ...defaults, ...env });
  const log = [];
  const server = await startServer({
    settings,
    clock,
    only,
    logger: createLogger(settings.logLevel, { write: (line) => log.push(line) }),
    say: () => {},
    webRoot: resolve(import.meta.dirname, '../../dist/web'),
  });
  const { url, product } = server;

  /** A client of the API with a fresh token. */
  async function signIn(email, password = PASSWORD) {
    const { endpoint, clientId } = product.deps.identity.client;
    const { AuthenticationResult: tokens } = await callIdentity(
      settings.cognito ? endpoint : new URL(new URL(endpoint).pathname, url),
      'InitiateAuth',
      {
        ClientId: clientId,
        AuthFlow: 'USER_PASSWORD_AUTH',
        AuthParameters: { USERNAME: email, PASSWORD: password },
      },
    );
    return { email, password, tokens, ...apiClient(url, tokens.IdToken) };
  }

  return {
    url,
    metricsUrl: server.metricsUrl,
    product,
    settings,
    /** The variables that another process needs to work on the same stores. */
    env: { ...defaults, ...env },
    db: product.deps.db,
    mailFolder: join(settings.dataDir, 'mail'),
    /** Every line logged so far. */
    log,
    anonymous: apiClient(url),
    signIn,
    /** A confirmed user, signed in. `who` is an address, or a word to make a unique one from. */
    async user(who, profile = {}) {
      const email = who.includes('@') ? who : uniqueEmail(who);
      await admitUser(product.deps.db, {
        id: randomUUID(),
        email: email.toLowerCase(),
        password_hash: cheapHash(PASSWORD),
        name: 'Sam Sample',
        phone: '+16025550100',
        ...profile,
      });
      const user = await signIn(email);
      // This login only sets the scene. The user's next one counts as their first, and so mails them nothing.
      await tables(product.deps.db)
        .updateTable('identity_users')
        .set({ has_signed_in: false })
        .where('email', '=', email.toLowerCase())
        .execute();
      return user;
    },
    async stop() {
      await server.stop();
      await database?.drop();
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}
