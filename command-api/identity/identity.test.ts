import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { AuthenticationDetails, CognitoUser, CognitoUserPool } from 'amazon-cognito-identity-js';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createCognitoIdentity } from './cognito-identity.ts';
import { outcome, PASSWORD, startBuiltIn } from './testing/built-in.ts';
import { startCognitoLocal } from './testing/cognito-local.ts';
import { serve } from './testing/served.ts';

const NEW_PASSWORD = 'Keys4theBuyer';
const PROFILE = { name: 'Dana Ortíz', phone_number: '+16025550100' };

const providers = [
  { name: 'the built-in provider', start: startBuiltIn, gaps: {} },
  {
    name: 'cognito-local',
    async start() {
      const emulator = await startCognitoLocal();
      const provider = createCognitoIdentity(emulator.settings);
      const server = await serve(provider);
      const stop = () => server.close().then(emulator.stop);
      return { ...emulator, ...server, client: provider.client, stop };
    },
    // What the emulator does where Cognito's protocol says otherwise. Each is asserted, so none can go stale.
    gaps: {
      resend: 'Unsupported',
      signOut: 'Unsupported',
      weakPassword: 'ok',
      wrongPassword: 'InvalidPasswordException',
      profileInToken: { name: null, phone: null },
      confirmedButUnverified: 401,
    },
  },
];

const attributeList = (attributes) => Object.entries(attributes).map(([Name, Value]) => ({ Name, Value }));
const ask = (target, method, ...args) => promisify(target[method]).apply(target, args);
const askWithHandlers = (target, method, ...args) =>
  new Promise((onSuccess, onFailure) => target[method](...args, { onSuccess, onFailure }));
const idTokenOf = (session) => session.getIdToken().getJwtToken();

describe.each(providers)('amazon-cognito-identity-js against $name', ({ start, gaps }) => {
  let site;
  let Pool;
  beforeAll(async () => {
    site = await start();
    const { endpoint, userPoolId, clientId } = site.client;
    Pool = new CognitoUserPool({ endpoint, UserPoolId: userPoolId, ClientId: clientId });
  });
  afterAll(() => site.stop());

  async function register(password = PASSWORD, email = `${randomUUID()}@example.com`) {
    const attributes = attributeList({ email, ...PROFILE });
    return { email, ...(await ask(Pool, 'signUp', email, password, attributes, null)) };
  }

  async function logIn(Username, Password = PASSWORD) {
    const user = new CognitoUser({ Username, Pool });
    user.setAuthenticationFlowType('USER_PASSWORD_AUTH');
    const details = new AuthenticationDetails({ Username, Password });
    return { user, session: await askWithHandlers(user, 'authenticateUser', details) };
  }

  async function member() {
    const { email, user } = await register();
    await ask(user, 'confirmRegistration', await site.codeFor(email), false);
    await site.markVerified?.(email);
    return { email, ...(await logIn(email)) };
  }

  test('registering, confirming and logging in lead to the API', async () => {
    const { email, user, userConfirmed, userSub } = await register();
    expect(userConfirmed).toBe(false);
    expect(await outcome(logIn(email))).toBe('UserNotConfirmedException');
    expect(await outcome(ask(user, 'confirmRegistration', 'wrong', false))).toBe('CodeMismatchException');
    const code = await site.codeFor(email);
    await promisify((done) => user.confirmRegistration(code, false, done, { userSub }))();

    const expected = { email, name: PROFILE.name, phone: PROFILE.phone_number, ...gaps.profileInToken };
    const first = await logIn(email);
    expect(await site.whoIs(idTokenOf(first.session))).toEqual(gaps.confirmedButUnverified ?? expected);
    await site.markVerified?.(email);
    const { session } = await logIn(email);
    expect(session.getIdToken().payload.sub).toBe(userSub);
    expect(await site.whoIs(`Bearer ${idTokenOf(session)}`)).toEqual(expected);
  });

  test('a confirmed address cannot be registered again', async () => {
    const { email } = await member();
    expect(await outcome(register(NEW_PASSWORD, email))).toBe('UsernameExistsException');
  });

  test('a weak password is refused', async () => {
    expect(await outcome(register('password'))).toBe(gaps.weakPassword ?? 'InvalidPasswordException');
  });

  test('a wrong password and an unknown user are refused', async () => {
    const { email } = await member();
    expect(await outcome(logIn(email, NEW_PASSWORD))).toBe(gaps.wrongPassword ?? 'NotAuthorizedException');
    expect(await outcome(logIn('nobody@example.com'))).toBe('NotAuthorizedException');
  });

  test('a confirmation code can be sent again', async () => {
    const { email, user } = await register();
    expect(await outcome(ask(user, 'resendConfirmationCode'))).toBe(gaps.resend ?? 'ok');
    expect(await outcome(ask(user, 'confirmRegistration', await site.codeFor(email), false))).toBe('ok');
  });

  test('a refresh token gives a new id token, and only id tokens open the API', async () => {
    const { email, user, session } = await member();
    const renewed = await ask(user, 'refreshSession', session.getRefreshToken());
    expect(idTokenOf(renewed)).not.toBe(idTokenOf(session));
    expect(await site.whoIs(idTokenOf(renewed))).toMatchObject({ email });
    expect(await site.whoIs(renewed.getAccessToken().getJwtToken())).toBe(401);
    expect(await site.whoIs(renewed.getRefreshToken().getToken())).toBe(401);
  });

  test('a forgotten password is replaced with a code', async () => {
    const { email, user } = await member();
    await askWithHandlers(user, 'forgotPassword');
    const reset = (code) => outcome(askWithHandlers(user, 'confirmPassword', code, NEW_PASSWORD));
    expect(await reset('wrong')).toBe('CodeMismatchException');
    expect(await reset(await site.codeFor(email))).toBe('ok');
    expect(await outcome(logIn(email))).toBe(gaps.wrongPassword ?? 'NotAuthorizedException');
    expect(await outcome(logIn(email, NEW_PASSWORD))).toBe('ok');
  });

  test('changing the password takes the old one, and leaves the caller logged in', async () => {
    const { email, user, session } = await member();
    const change = (previous) => outcome(ask(user, 'changePassword', previous, NEW_PASSWORD));
    expect(await change('Wrong2password')).toBe(gaps.wrongPassword ?? 'NotAuthorizedException');
    expect(await change(PASSWORD)).toBe('ok');
    expect(await site.whoIs(idTokenOf(session))).toMatchObject({ email });
    expect(await outcome(logIn(email, NEW_PASSWORD))).toBe('ok');
  });

  test('name and phone can be changed', async () => {
    const { email, user, session } = await member();
    const changed = { name: 'Dana Reyes', phone_number: '+16025550199' };
    await ask(user, 'updateAttributes', attributeList(changed));
    expect(await ask(user, 'getUserAttributes')).toEqual(
      expect.arrayContaining(attributeList({ email, ...changed })),
    );
    const renewed = await ask(user, 'refreshSession', session.getRefreshToken());
    expect(await site.whoIs(idTokenOf(renewed))).toMatchObject(
      gaps.profileInToken ?? { name: changed.name, phone: changed.phone_number },
    );
  });

  test('a user can sign out everywhere', async () => {
    const { user } = await member();
    expect(await outcome(askWithHandlers(user, 'globalSignOut'))).toBe(gaps.signOut ?? 'ok');
  });
});
