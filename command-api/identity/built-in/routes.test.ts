import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { outcome, PASSWORD, startBuiltIn } from '../testing/built-in.ts';
import { callIdentity } from '../testing/served.ts';
import { operations } from './operations.ts';

let site;
beforeAll(async () => {
  site = await startBuiltIn();
});
afterAll(() => site.stop());

async function update(AccessToken, attributes) {
  const UserAttributes = Object.entries(attributes).map(([Name, Value]) => ({ Name, Value }));
  await site.call('UpdateUserAttributes', { AccessToken, UserAttributes });
  const user = await site.call('GetUser', { AccessToken });
  return Object.fromEntries(user.UserAttributes.map(({ Name, Value }) => [Name, Value]));
}

test('the endpoint answers with or without its last slash', async () => {
  const body = { ClientId: site.client.clientId, Username: site.newEmail() };
  for (const path of ['/identity', '/identity/']) {
    expect(await callIdentity(site.url + path, 'ForgotPassword', body)).toEqual({
      CodeDeliveryDetails: { AttributeName: 'email', DeliveryMedium: 'EMAIL', Destination: 'u***@e***' },
    });
  }
});

test.each([
  ['AdminCreateUser', {}, 'UnknownOperationException'],
  ['constructor', {}, 'UnknownOperationException'],
  ['SignUp', { ClientId: 'another' }, 'ResourceNotFoundException'],
  ['SignUp', { Username: 'a@example.com\r\nBcc: b@example.com' }, 'InvalidParameterException'],
  ['SignUp', { Password: undefined }, 'InvalidParameterException'],
  ['SignUp', { Password: 'Short1a' }, 'InvalidPasswordException'],
  ['SignUp', { Password: 'Aa1'.repeat(100) }, 'InvalidPasswordException'],
  ['SignUp', { Password: 'Password123' }, 'InvalidPasswordException'],
  ['SignUp', { Password: 'Closing-Countdown-2027' }, 'InvalidPasswordException'],
  ['SignUp', { Username: 'dana@example.com', Password: 'Dana@example.com1' }, 'InvalidPasswordException'],
  ['SignUp', { UserAttributes: [{ Name: 'name', Value: 'a\0' }] }, 'InvalidParameterException'],
  ['SignUp', { UserAttributes: [{ Name: 'phone_number', Value: '555' }] }, 'InvalidParameterException'],
  ['InitiateAuth', { AuthFlow: 'USER_SRP_AUTH', AuthParameters: {} }, 'InvalidParameterException'],
  ['GlobalSignOut', { AccessToken: 'a.b.c' }, 'NotAuthorizedException'],
])('%s with %j is refused as %s, and mails nobody', async (operation, fields, name) => {
  const Username = site.newEmail();
  const call = site.call(operation, { Username, Password: PASSWORD, ...fields });
  await expect(call).rejects.toMatchObject({ name, status: 400 });
  expect(await site.mailTo(Username)).toEqual([]);
});

test.each([
  ['broken JSON', 'application/x-amz-json-1.1', '{', 400],
  ['no body', 'application/x-amz-json-1.1', '', 400],
  ['a list', 'application/x-amz-json-1.1', '[]', 400],
  ['a form', 'application/x-www-form-urlencoded', 'a=b', 415],
  ['a huge body', 'application/x-amz-json-1.1', JSON.stringify('a'.repeat(20_000)), 413],
])("%s is refused in Cognito's manner", async (_, type, body, status) => {
  const headers = { 'content-type': type, 'x-amz-target': 'AWSCognitoIdentityProviderService.SignUp' };
  const response = await fetch(site.client.endpoint, { method: 'POST', headers, body });
  expect(response.status).toBe(status);
  expect(await response.json()).toMatchObject({ __type: 'InvalidParameterException' });
});

test('no wrong value in any field is a server error', async () => {
  const { AccessToken } = await site.signIn(await site.newUser());
  const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom('\0', '\ud800', '', '__proto__'));
  const goodBody = (Username, value) => ({
    AccessToken,
    Username,
    Password: 'weak',
    ConfirmationCode: '000000',
    PreviousPassword: PASSWORD,
    ProposedPassword: 'weak',
    ChallengeName: 'SOFTWARE_TOKEN_MFA',
    Session: 'unknown',
    ChallengeResponses: { USERNAME: Username, SOFTWARE_TOKEN_MFA_CODE: value },
    UserCode: '000000',
    SoftwareTokenMfaSettings: { Enabled: value },
    DeviceKey: value,
    Limit: 1,
    PaginationToken: '1',
    AuthFlow: 'REFRESH_TOKEN_AUTH',
    AuthParameters: { REFRESH_TOKEN: value },
    ClientMetadata: { userSub: value },
    UserAttributes: [{ Name: 'name', Value: value }],
  });
  const names = fc.constantFrom(...Object.keys(operations).filter((name) => name !== 'GlobalSignOut'));
  const fields = fc.constantFrom('ClientId', ...Object.keys(goodBody()));
  await fc.assert(
    fc.asyncProperty(names, fields, junk, async (operation, field, value) => {
      const body = { ...goodBody(site.newEmail(), value), [field]: value };
      expect(await outcome(site.call(operation, body))).not.toBe('InternalErrorException');
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a weak new password is refused before its code is used up', async () => {
  const email = await site.newUser();
  await site.forgot(email);
  const code = await site.codeFor(email);
  expect(await outcome(site.reset(email, code, 'weak'))).toBe('InvalidPasswordException');
  expect(await outcome(site.reset(email, code, 'Welcome1'))).toBe('InvalidPasswordException');
  expect(await outcome(site.reset(email, code, 'Caf\u00e9Escrow1'))).toBe('ok');
  expect(await outcome(site.signIn(email.toUpperCase(), 'Cafe\u0301Escrow1'))).toBe('ok');
});

test('an attribute that is not named stays, a blank one is cleared, and the email cannot change', async () => {
  const email = await site.newUser();
  const { AccessToken } = await site.signIn(email);
  await update(AccessToken, { name: ' Dana\nOrtiz ', phone_number: '(602) 555 0100' });
  for (const attributes of [
    { email: 'other@example.com', name: 'Lee' },
    { sub: '1' },
    { 'custom:role': 'a' },
  ]) {
    expect(await outcome(update(AccessToken, attributes))).toBe('InvalidParameterException');
  }
  expect(await update(AccessToken, { email })).toMatchObject({
    name: 'Dana Ortiz',
    phone_number: '+16025550100',
  });
  expect(await update(AccessToken, { phone_number: '' })).toEqual({
    sub: expect.any(String),
    email,
    email_verified: 'true',
    name: 'Dana Ortiz',
  });
});

test("a change of password refuses a common one, and takes the demo's", async () => {
  const { AccessToken } = await site.signIn(await site.newUser());
  const change = (ProposedPassword) =>
    outcome(site.call('ChangePassword', { AccessToken, PreviousPassword: PASSWORD, ProposedPassword }));
  expect([await change('Qwerty123'), await change('Demo-pass-1')]).toEqual([
    'InvalidPasswordException',
    'ok',
  ]);
});
