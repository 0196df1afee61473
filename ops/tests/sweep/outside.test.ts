// The routes that the OpenAPI document leaves out: identity, and the pages that mail leads to.
import { beforeAll, expect, test } from 'vitest';
import { operations } from '#command-api/identity/built-in/operations.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { ensureBuilt } from '../../build/build.js';
import { PASSWORD, uniqueEmail } from '../../testing/product.ts';
import { NOW, useOffice } from './testing/office.ts';
import { ODD_TEXTS } from './testing/values.ts';

const office = useOffice();
const ODD = [...ODD_TEXTS, '../../mailbox.key', '<b data-x>', '00000000-0000-4000-8000-000000000000'];

let pages;
beforeAll(async () => {
  const { people, server, must } = office;
  await ensureBuilt();
  const contract_id = await office.newDeal();
  const documentId = await office.upload(contract_id, { audience: 'everyone' });
  const body = { contract_id, person_id: await office.personId(contract_id, 'buyer') };
  const { url } = await must(people.agent, 'POST /contract/links', { body });
  const token = url.split('/').at(-1);
  const [, feedToken] = (await (await fetch(url)).text()).match(/\/link\/calendar\/([\w-]+)\//);

  await server.product.remind(NOW);
  const digest = await waitForMail(server.mailFolder, people.buyer.email);
  const choice = { query: { token: digest.text.match(/token=([\w-]+)/)[1], contract_id, undo: '1' } };
  const unsubscribe = { query: { token: choice.query.token, undo: '1' } };
  const { mailboxUrl } = server.product;
  const key = new URL(mailboxUrl).searchParams.get('key');
  const [, message] = (await (await fetch(mailboxUrl)).text()).match(/message=([\w.-]+)/);

  pages = {
    'GET /link/{token}': { path: { token } },
    'GET /link/{token}/documents/{documentId}': { path: { token, documentId } },
    'GET /link/calendar/{token}/deadlines.ics': { path: { token: feedToken } },
    'GET /reminders/unsubscribe': unsubscribe,
    'POST /reminders/unsubscribe': unsubscribe,
    'GET /reminders/stop': choice,
    'POST /reminders/stop': choice,
    'GET /reminders/not-me': choice,
    'POST /reminders/not-me': choice,
    'GET /mailbox': { query: { key, message, before: 'z', part: 'text' } },
    'GET /mailbox/html': { query: { key, message } },
  };
}, 300_000);

test('every route that the server has is in the document, or is tried here', () => {
  const named = office.served
    .filter((route) => !route.startsWith('HEAD'))
    .map((route) => route.replace(/:(\w+)/g, '{$1}').replace(/\/$/, ''));
  const documented = Object.keys(office.routes).map((route) => route.replace(' ', ' /api'));
  const others = ['GET /api/openapi.json', 'POST /identity', 'GET /*'];
  expect(new Set(named)).toEqual(new Set([...documented, ...Object.keys(pages), ...others]));
});

test('a page opens with its secret and with nothing else, whoever asks, and answers odd values without a fault', async () => {
  const { text: webApp } = await office.send('GET /', { root: '' });
  const faults = [];
  for (const [route, request] of Object.entries(pages)) {
    const send = (changes) => office.send(route, { root: '', ...request, ...changes });
    const before = await office.fingerprint();
    expect((await send()).status, route).toBe(200);
    if (route.startsWith('GET')) expect(await office.fingerprint(), route).toEqual(before);

    const [[part, given]] = Object.entries(request);
    for (const name of Object.keys(given)) {
      for (const value of [...ODD, ...(part === 'query' ? [undefined, ['1', '2']] : [])]) {
        const { status, text } = await send({ by: office.people.agent, [part]: { ...given, [name]: value } });
        // An address that fits no route gets the web app's empty page.
        const isSecret = /token|key|Id|_id/.test(name) && text !== webApp;
        if (status >= 500 || (isSecret && status < 400) || text.includes('<b data-x'))
          faults.push(`${route} with ${name}=${JSON.stringify(value)?.slice(0, 30)}: ${status}`);
      }
    }
    for (const type of route.startsWith('POST') ? ['application/json', 'multipart/form-data', ';'] : []) {
      const { status } = await send({ header: { 'content-type': type }, body: Buffer.from([0xff, 0x7b]) });
      if (status >= 500) faults.push(`${route} with a body of ${type}: ${status}`);
    }
  }
  expect(faults).toEqual([]);
});

test("an odd address of the web app's files gives no fault, and no file from outside them", async () => {
  for (const path of [
    '/%00',
    '/%zz',
    '/assets/',
    '/assets/%00.js',
    '/../../package.json',
    '/%2e%2e/%2e%2e/package.json',
    `/${'x'.repeat(5000)}`,
  ]) {
    const { status, text } = await office.send(`GET ${path}`, { root: '' });
    expect([status < 500, text.includes('devDependencies')], `${path.slice(0, 30)}: ${status}`).toEqual([
      true,
      false,
    ]);
  }
});

const pathsIn = (value, path = []) =>
  typeof value === 'object'
    ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
    : [];

const withValue = (holder, [key, ...rest], value) =>
  key === undefined
    ? value
    : Object.assign(structuredClone(holder), { [key]: withValue(holder[key], rest, value) });

/** A request for each operation that gets as far as it can without the time that a password's hash takes. */
function identityRequests({ email, tokens }) {
  const ClientId = office.server.product.deps.identity.client.clientId;
  const { AccessToken, RefreshToken } = tokens;
  const UserAttributes = [
    { Name: 'name', Value: 'Ann Lee' },
    { Name: 'phone_number', Value: '+16025550100' },
  ];
  const named = { ClientId, Username: email };
  return [
    [
      'SignUp',
      { ...named, Username: uniqueEmail('new'), Password: 'weak', UserAttributes },
      'InvalidPasswordException',
    ],
    [
      'ConfirmSignUp',
      { ...named, ConfirmationCode: '000000', ClientMetadata: { userSub: 'x' } },
      'CodeMismatchException',
    ],
    ['ResendConfirmationCode', named],
    ['ForgotPassword', named],
    [
      'ConfirmForgotPassword',
      { ...named, ConfirmationCode: 'wrong', Password: PASSWORD },
      'CodeMismatchException',
    ],
    [
      'InitiateAuth',
      { ClientId, AuthFlow: 'USER_PASSWORD_AUTH', AuthParameters: { USERNAME: email, PASSWORD } },
    ],
    [
      'InitiateAuth',
      { ClientId, AuthFlow: 'REFRESH_TOKEN_AUTH', AuthParameters: { REFRESH_TOKEN: RefreshToken } },
    ],
    ['GetUser', { AccessToken }],
    ['UpdateUserAttributes', { AccessToken, UserAttributes }],
    [
      'ChangePassword',
      { AccessToken, PreviousPassword: 'wrong', ProposedPassword: PASSWORD },
      'NotAuthorizedException',
    ],
    [
      'RespondToAuthChallenge',
      {
        ClientId,
        ChallengeName: 'SOFTWARE_TOKEN_MFA',
        Session: 'of-no-login',
        ChallengeResponses: { USERNAME: email, SOFTWARE_TOKEN_MFA_CODE: '000000' },
      },
      'NotAuthorizedException',
    ],
    ['VerifySoftwareToken', { AccessToken, UserCode: '000000' }, 'SoftwareTokenMFANotFoundException'],
    ['AssociateSoftwareToken', { AccessToken }],
    [
      'SetUserMFAPreference',
      { AccessToken, SoftwareTokenMfaSettings: { Enabled: true } },
      'InvalidParameterException',
    ],
    ['GenerateRecoveryCodes', { AccessToken }, 'SoftwareTokenMFANotFoundException'],
    ['ListDevices', { AccessToken, Limit: 1, PaginationToken: '1' }],
    ['ForgetDevice', { AccessToken, DeviceKey: crypto.randomUUID() }, 'ResourceNotFoundException'],
    ['RevokeToken', { ClientId, Token: 'of-no-session' }],
    ['GlobalSignOut', { AccessToken }],
  ];
}

test("every identity operation answers each field wrong in each way with one of Cognito's errors", async () => {
  const requests = identityRequests(await office.server.user('ann'));
  expect(new Set(requests.map(([name]) => name))).toEqual(new Set(Object.keys(operations)));

  const faults = [];
  for (const [name, body, refusal] of requests) {
    const header = {
      'content-type': 'application/x-amz-json-1.1',
      'x-amz-target': `AWSCognitoIdentityProviderService.${name}`,
    };
    const send = (sent) => office.send('POST /identity/', { root: '', header, body: sent });
    for (const path of [[], ...pathsIn(body)]) {
      await office.forgetLimits();
      for (const value of [undefined, null, 7, true, [[]], { toString: 1 }, ...ODD_TEXTS]) {
        const { status, json } = await send(withValue(body, path, value));
        const isRefusal = [400, 429].includes(status) && /Exception$/.test(json.__type) && json.message;
        if (status !== 200 && !isRefusal)
          faults.push(`${name} with ${path}=${JSON.stringify(value)?.slice(0, 30)}: ${status}`);
      }
    }
    await office.forgetLimits();
    expect((await send(body)).json.__type, name).toBe(refusal);
  }
  expect(faults).toEqual([]);
});
