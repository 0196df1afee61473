import { AuthenticationDetails, CognitoUser, CognitoUserPool } from 'amazon-cognito-identity-js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { tables } from '#workers/identity/tables.ts';
import { DAY_MS, MINUTE_MS } from '#workers/limits/limits.ts';
import { appCode, enrol } from '../testing/authenticator.ts';
import { outcome, PASSWORD, startBuiltIn } from '../testing/built-in.ts';

let site;
beforeAll(async () => {
  site = await startBuiltIn();
});
afterAll(() => site.stop());

const OFF = { SoftwareTokenMfaSettings: { Enabled: false } };
const ON = { SoftwareTokenMfaSettings: { Enabled: true } };

const codeOf = (secret, steps = 0) => appCode(secret, { at: site.clock(), steps });
const subjectsTo = async (email) => (await site.noticesTo(email)).map(({ subject }) => subject);
const begin = (USERNAME, password = PASSWORD) =>
  site.call('InitiateAuth', {
    AuthFlow: 'USER_PASSWORD_AUTH',
    AuthParameters: { USERNAME, PASSWORD: password },
  });
const answer = async (USERNAME, { Session }, SOFTWARE_TOKEN_MFA_CODE) =>
  (
    await site.call('RespondToAuthChallenge', {
      ChallengeName: 'SOFTWARE_TOKEN_MFA',
      Session,
      ChallengeResponses: { USERNAME, SOFTWARE_TOKEN_MFA_CODE },
    })
  ).AuthenticationResult;
const signInWith = async (email, code) => answer(email, await begin(email), code);

async function enrolled() {
  const email = await site.newUser();
  const tokens = await site.signIn(email);
  const secret = await enrol(site.client.endpoint, tokens, site.clock());
  const as = (operation, body) => site.call(operation, { AccessToken: tokens.AccessToken, ...body });
  return { email, tokens, secret, as };
}

test("Amazon's client enrols, and then signs in with a code", async () => {
  const Username = await site.newUser();
  const { endpoint, userPoolId: UserPoolId, clientId: ClientId } = site.client;
  const user = new CognitoUser({ Username, Pool: new CognitoUserPool({ endpoint, UserPoolId, ClientId }) });
  user.setAuthenticationFlowType('USER_PASSWORD_AUTH');
  const step = (start, success = 'onSuccess') =>
    new Promise((resolve, onFailure) => start({ [success]: resolve, onFailure }));
  const logIn = (then) =>
    user.authenticateUser(new AuthenticationDetails({ Username, Password: PASSWORD }), then);

  await step(logIn);
  const secret = await step((then) => user.associateSoftwareToken(then), 'associateSecretCode');
  expect(await step((then) => user.verifySoftwareToken(codeOf(secret), 'Phone', then))).toEqual({
    Status: 'SUCCESS',
  });
  await new Promise((done) => user.setUserMfaPreference(null, { Enabled: true, PreferredMfa: true }, done));
  expect(await step(logIn, 'totpRequired')).toBe('SOFTWARE_TOKEN_MFA');
  const session = await step((then) => user.sendMFACode(codeOf(secret, 1), then, 'SOFTWARE_TOKEN_MFA'));
  expect(await site.whoIs(session.getIdToken().getJwtToken())).toMatchObject({ email: Username });
  expect(await site.call('GetUser', { AccessToken: session.getAccessToken().getJwtToken() })).toMatchObject({
    UserMFASettingList: ['SOFTWARE_TOKEN_MFA'],
    PreferredMfaSetting: 'SOFTWARE_TOKEN_MFA',
  });
});

test('a program written against release 0.1.0 still signs in, for an account with no second factor', async () => {
  const email = await site.newUser();
  // A set-up that was begun and left is no second factor.
  await site.call('AssociateSoftwareToken', { AccessToken: (await site.signIn(email)).AccessToken });
  const response = await fetch(site.client.endpoint, {
    method: 'POST',
    headers: {
      'Content-Type': 'application/x-amz-json-1.1',
      'X-Amz-Target': 'AWSCognitoIdentityProviderService.InitiateAuth',
    },
    body: `{"ClientId":"closingcountdown","AuthFlow":"USER_PASSWORD_AUTH","AuthParameters":{"USERNAME":"${email}","PASSWORD":"${PASSWORD}"}}`,
  });
  const reply = await response.json();
  expect(Object.keys(reply)).toEqual(['AuthenticationResult', 'ChallengeParameters']);
  expect(await site.whoIs(reply.AuthenticationResult.IdToken)).toMatchObject({ email });
  expect(
    await site.whoIs((await site.refresh(reply.AuthenticationResult.RefreshToken)).IdToken),
  ).toMatchObject({ email });
});

test('switching on needs a verified app and ends the other sessions, and each switch is mailed once', async () => {
  const email = await site.newUser();
  const [own, other] = [await site.signIn(email), await site.signIn(email)];
  const as = (operation, body) => site.call(operation, { AccessToken: own.AccessToken, ...body });
  expect(await outcome(as('VerifySoftwareToken', { UserCode: '123456' }))).toBe(
    'SoftwareTokenMFANotFoundException',
  );
  const { SecretCode } = await as('AssociateSoftwareToken');
  expect(await outcome(as('VerifySoftwareToken', { UserCode: codeOf(SecretCode, 5) }))).toBe(
    'EnableSoftwareTokenMFAException',
  );
  expect(await outcome(as('VerifySoftwareToken', { UserCode: '１２３４５６' }))).toBe(
    'InvalidParameterException',
  );
  expect(await outcome(as('SetUserMFAPreference', ON))).toBe('InvalidParameterException');
  expect(await outcome(as('SetUserMFAPreference', { SMSMfaSettings: { Enabled: true } }))).toBe(
    'InvalidParameterException',
  );
  await as('VerifySoftwareToken', { UserCode: codeOf(SecretCode) });
  expect(await site.whoIs(other.IdToken)).toMatchObject({ email });

  await as('SetUserMFAPreference', ON);
  await as('SetUserMFAPreference', ON);
  expect([await site.whoIs(other.IdToken), (await site.whoIs(own.IdToken)).email]).toEqual([401, email]);
  expect(await begin(email)).toEqual({
    ChallengeName: 'SOFTWARE_TOKEN_MFA',
    Session: expect.any(String),
    ChallengeParameters: { USER_ID_FOR_SRP: email },
  });

  await as('SetUserMFAPreference', OFF);
  expect((await site.signIn(email)).IdToken).toBeDefined();
  expect((await subjectsTo(email)).sort()).toEqual(['Your second factor is off', 'Your second factor is on']);
});

test('a code works once, also when it enrolled or is sent twice at once', async () => {
  const at = site.clock();
  const email = await site.newUser();
  const secret = await enrol(site.client.endpoint, await site.signIn(email), at);
  expect(await outcome(signInWith(email, appCode(secret, { at })))).toBe('ExpiredCodeException');
  const challenges = [await begin(email), await begin(email), await begin(email)];
  const next = codeOf(secret, 1);
  const outcomes = await Promise.all(challenges.map((challenge) => outcome(answer(email, challenge, next))));
  expect(outcomes.sort()).toEqual(['ExpiredCodeException', 'ExpiredCodeException', 'ok']);
});

test("a Session allows a retry, works once, lasts five minutes and is one user's", async () => {
  const [{ email, secret }, stranger] = [await enrolled(), await enrolled()];
  const [used, old] = [await begin(email), await begin(email)];
  expect(await outcome(answer(stranger.email, used, codeOf(stranger.secret, 1)))).toBe(
    'NotAuthorizedException',
  );
  expect(await outcome(answer(email, used, codeOf(secret, 3)))).toBe('CodeMismatchException');
  expect(await outcome(answer(email, used, codeOf(secret, 1)))).toBe('ok');
  site.letPass(2 * MINUTE_MS);
  expect(await outcome(answer(email, used, codeOf(secret)))).toBe('NotAuthorizedException');
  site.letPass(3 * MINUTE_MS);
  expect(await outcome(answer(email, old, codeOf(secret)))).toBe('NotAuthorizedException');
});

test('tries are limited for the account, whatever the Session, and a recovery code still works', async () => {
  const { email, secret, as } = await enrolled();
  const { RecoveryCodes } = await as('GenerateRecoveryCodes');
  for (let round = 0; round < 4; round++) {
    const guesses = await Promise.all(
      Array.from({ length: 7 }, () => outcome(signInWith(email, codeOf(secret, 9)))),
    );
    expect(guesses.filter((name) => name === 'CodeMismatchException')).toHaveLength(5);
    expect(await outcome(signInWith(email, codeOf(secret, 1)))).toBe('TooManyRequestsException');
    if (round === 0)
      expect(await subjectsTo(email)).toContain('Too many wrong codes were tried on your account');
    site.letPass(15 * MINUTE_MS);
  }
  expect(await outcome(signInWith(email, codeOf(secret)))).toBe('TooManyRequestsException');
  expect(await outcome(signInWith(email, RecoveryCodes[0]))).toBe('ok');
  site.letPass(DAY_MS);
  expect(await outcome(signInWith(email, codeOf(secret)))).toBe('ok');
});

test('recovery codes are stored hashed, work once each, and can be made anew', async () => {
  const { email, as } = await enrolled();
  const { RecoveryCodes: first } = await as('GenerateRecoveryCodes');
  expect(new Set(first).size).toBe(10);
  const stored = JSON.stringify(
    await tables(site.database.db).selectFrom('identity_recovery_codes').selectAll().execute(),
  );
  expect(first.filter((code) => stored.includes(code.slice(0, 6)))).toEqual([]);

  const twice = [first[0], first[0].toUpperCase().replaceAll('-', ' ')].map((code) =>
    outcome(signInWith(email, code)),
  );
  expect((await Promise.all(twice)).sort()).toEqual(['CodeMismatchException', 'ok']);
  expect((await as('GetUser')).RecoveryCodesLeft).toBe(9);
  expect(await outcome(signInWith((await enrolled()).email, first[1]))).toBe('CodeMismatchException');

  const { RecoveryCodes: second } = await as('GenerateRecoveryCodes');
  expect(await outcome(signInWith(email, first[1]))).toBe('CodeMismatchException');
  expect((await subjectsTo(email)).sort()).toEqual([
    'A recovery code was used on your account',
    'Your recovery codes were replaced',
    'Your second factor is on',
  ]);
  for (let wrong = 0; wrong < 3; wrong++) await outcome(signInWith(email, first[2]));
  expect(await outcome(signInWith(email, second[0]))).toBe('TooManyRequestsException');
});

test('a password reset keeps the factor, and ends a sign-in that the old password began', async () => {
  const { email, secret } = await enrolled();
  const begun = await begin(email);
  await site.forgot(email);
  expect(await site.reset(email, await site.codeFor(email), 'Keys4theBuyer')).toEqual({});
  expect(await outcome(answer(email, begun, codeOf(secret, 1)))).toBe('NotAuthorizedException');
  const challenge = await begin(email, 'Keys4theBuyer');
  expect(challenge.AuthenticationResult).toBeUndefined();
  expect(await outcome(answer(email, challenge, codeOf(secret, 1)))).toBe('ok');
});

test('the working app signs in until a new one is verified', async () => {
  const { email, secret, as } = await enrolled();
  const { SecretCode } = await as('AssociateSoftwareToken');
  expect(await outcome(signInWith(email, codeOf(SecretCode)))).toBe('CodeMismatchException');
  const oldPhone = await signInWith(email, codeOf(secret, 1));
  await as('VerifySoftwareToken', { UserCode: codeOf(SecretCode) });
  expect(await site.whoIs(oldPhone.IdToken)).toBe(401);
  site.letPass(2 * MINUTE_MS);
  expect(await outcome(signInWith(email, codeOf(secret)))).toBe('CodeMismatchException');
  expect(await outcome(signInWith(email, codeOf(SecretCode)))).toBe('ok');
  expect(await subjectsTo(email)).toContain('Your authenticator app was replaced');
});

test('a session that is not recent cannot change the factor, even after a refresh', async () => {
  const { email, secret, tokens, as } = await enrolled();
  const { SecretCode } = await as('AssociateSoftwareToken');
  site.letPass(10 * MINUTE_MS);
  const { AccessToken } = await site.refresh(tokens.RefreshToken);
  for (const [operation, body] of [
    ['AssociateSoftwareToken'],
    ['VerifySoftwareToken', { UserCode: codeOf(SecretCode) }],
    ['SetUserMFAPreference', OFF],
    ['GenerateRecoveryCodes'],
  ])
    expect(await outcome(site.call(operation, { AccessToken, ...body })), operation).toBe(
      'NotAuthorizedException',
    );
  const fresh = await signInWith(email, codeOf(secret));
  expect(await outcome(site.call('SetUserMFAPreference', { AccessToken: fresh.AccessToken, ...OFF }))).toBe(
    'ok',
  );
});
