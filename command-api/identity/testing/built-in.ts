import { randomUUID } from 'node:crypto';
import { silentLogger } from '#ops/testing/database.ts';
import { createKeyedDatabase } from '#ops/testing/keyed-database.ts';
import { codeLetters } from '#workers/identity/code-letters.ts';
import { securityLetter } from '#workers/identity/security-letter.ts';
import { identityMigrations } from '#workers/identity/tables.ts';
import { admitUser } from '#workers/identity/users.ts';
import { bindLetters } from '#workers/letters.ts';
import { limitsMigrations } from '#workers/limits/limits.ts';
import { createMailer } from '#workers/outbox/mailer.ts';
import { mailMigrations } from '#workers/outbox/migrations.ts';
import { codeIn, parseMail } from '#workers/outbox/testing/mail-folder.ts';
import { createBuiltInIdentity } from '../built-in/built-in-identity.ts';
import { cheapHash } from './cheap-hash.ts';
import { callIdentity, serve } from './served.ts';

export const PASSWORD = 'Escrow2closing';

/** What a call came to: `ok`, or the name of its refusal. */
export const outcome = (call) =>
  call.then(
    () => 'ok',
    (error) => error.name,
  );

/** The operations, as sent from one IP address. */
function callsFrom(client, ip) {
  const call = (operation, body) =>
    callIdentity(
      client.endpoint,
      operation,
      { ClientId: client.clientId, ...body },
      { 'x-forwarded-for': ip },
    );
  const auth = async (AuthFlow, AuthParameters) =>
    (await call('InitiateAuth', { AuthFlow, AuthParameters })).AuthenticationResult;
  return {
    call,
    signUp: (Username, Password = PASSWORD, attributes = {}) =>
      call('SignUp', {
        Username,
        Password,
        UserAttributes: Object.entries(attributes).map(([Name, Value]) => ({ Name, Value })),
      }),
    confirm: (Username, ConfirmationCode, userSub?) =>
      call('ConfirmSignUp', { Username, ConfirmationCode, ClientMetadata: userSub && { userSub } }),
    resend: (Username) => call('ResendConfirmationCode', { Username }),
    forgot: (Username) => call('ForgotPassword', { Username }),
    reset: (Username, ConfirmationCode, Password, userSub?) =>
      call('ConfirmForgotPassword', {
        Username,
        ConfirmationCode,
        Password,
        ClientMetadata: userSub && { userSub },
      }),
    signIn: (USERNAME, password = PASSWORD) => auth('USER_PASSWORD_AUTH', { USERNAME, PASSWORD: password }),
    refresh: (REFRESH_TOKEN) => auth('REFRESH_TOKEN_AUTH', { REFRESH_TOKEN }),
  };
}

/** The built-in provider on a database of its own, with the real mailer and a clock that can be moved. */
export async function startBuiltIn() {
  const database = await createKeyedDatabase([...identityMigrations, ...limitsMigrations, ...mailMigrations]);
  const { db } = database;
  let skippedMs = 0;
  const clock = () => new Date(Date.now() + skippedMs).toISOString();
  const servers = [];
  const sent = [];
  let users = 0;
  const mailer = createMailer({
    db,
    clock,
    logger: silentLogger,
    ...bindLetters([...codeLetters, securityLetter], {
      publicUrl: 'https://example.com',
      accounts: { load: async () => null },
    }),
    from: 'closing@example.com',
    transport: { name: 'files', send: async ({ raw }) => void sent.push(await parseMail(raw)), close() {} },
  });

  /** Another server on the same database. It shares no cache with the first. */
  async function addServer(options = {}) {
    const publicUrl = `https://server-${servers.length}.example.com`;
    const provider = await createBuiltInIdentity({ db, clock, publicUrl, logger: silentLogger, ...options });
    const server = await serve(provider, clock);
    servers.push(server);
    const client = { ...provider.client, endpoint: `${server.url}/identity/` };
    return {
      ...server,
      ...callsFrom(client, '192.0.2.1'),
      provider,
      client,
      from: (ip) => callsFrom(client, ip),
    };
  }

  async function mailTo(email) {
    for (const { kind } of codeLetters) await mailer.deliverDue(kind);
    return sent.filter((mail) => mail.to === email);
  }

  const newEmail = () => `user${++users}@example.com`;

  return {
    ...(await addServer()),
    database,
    clock,
    addServer,
    mailTo,
    /** The security notices sent to an address. */
    async noticesTo(email) {
      await mailer.deliverDue(securityLetter.kind);
      return sent.filter((mail) => mail.to === email && mail.text.includes('cannot be turned off'));
    },
    newEmail,
    codeFor: async (email) => codeIn((await mailTo(email)).at(-1)),
    letPass(ms) {
      skippedMs += ms;
    },
    async newUser() {
      const email = newEmail();
      await admitUser(db, {
        id: randomUUID(),
        email,
        password_hash: cheapHash(PASSWORD),
        name: null,
        phone: null,
      });
      return email;
    },
    async stop() {
      await Promise.all(servers.map((server) => server.close()));
      await database.drop();
    },
  };
}
