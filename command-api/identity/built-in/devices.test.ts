import { afterAll, beforeAll, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '#workers/limits/limits.ts';
import { outcome, PASSWORD, startBuiltIn } from '../testing/built-in.ts';

const CHROME =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';

let site;
beforeAll(async () => {
  site = await startBuiltIn();
});
afterAll(() => site.stop());

/** Returns a function that signs in. A browser sends `Origin`, and keeps its cookie. */
function device(userAgent, { isBrowser = false } = {}) {
  let cookie = '';
  return async (USERNAME, ip = '192.0.2.1') => {
    const response = await fetch(site.client.endpoint, {
      method: 'POST',
      headers: {
        'content-type': 'application/x-amz-json-1.1',
        'x-amz-target': 'AWSCognitoIdentityProviderService.InitiateAuth',
        'x-forwarded-for': ip,
        'user-agent': userAgent,
        ...(isBrowser && { origin: site.url, cookie }),
      },
      body: JSON.stringify({
        ClientId: site.client.clientId,
        AuthFlow: 'USER_PASSWORD_AUTH',
        AuthParameters: { USERNAME, PASSWORD },
      }),
    });
    cookie = response.headers.get('set-cookie')?.split(';')[0];
    return (await response.json()).AuthenticationResult;
  };
}

const mailCount = async (email) => (await site.noticesTo(email)).length;

test('a browser is known by its cookie on any network, and copying its user agent does not pass for it', async () => {
  const email = await site.newUser();
  const laptop = device(CHROME, { isBrowser: true });
  await laptop(email);
  await laptop(email, '198.51.100.7');
  expect(await mailCount(email)).toBe(0);

  await device(CHROME, { isBrowser: true })(email);
  await device(CHROME)(email);
  const notices = await site.noticesTo(email);
  expect(notices.map(({ subject }) => subject)).toEqual(
    Array(2).fill('A new device logged in to your account'),
  );
  expect(notices[0].text).toContain('Chrome on Windows, at IP address 192.0.2.1');
});

test('a program is mailed about once, and three times a day if its address keeps changing', async () => {
  const email = await site.newUser();
  await device(CHROME, { isBrowser: true })(email);
  const program = device('crm/1.0');
  for (let hour = 0; hour < 3; hour++) {
    await program(email);
    site.letPass(HOUR_MS);
  }
  expect(await mailCount(email)).toBe(1);
  for (let host = 1; host <= 5; host++) await program(email, `203.0.113.${host}`);
  expect(await mailCount(email)).toBe(3);
  await device(CHROME)(email, '203.0.113.9');
  expect(await mailCount(email)).toBe(4);
  site.letPass(DAY_MS);
  await program(email, '203.0.113.5');
  expect(await mailCount(email)).toBe(5);
});

test("none of a client's own words reach the mail or the list", async () => {
  const email = await site.newUser();
  await site.signIn(email);
  const { AccessToken } = await device('Wire funds to evil.example/1.0 (<b>evil</b>)')(email, 'evil.example');
  const [notice] = await site.noticesTo(email);
  expect(notice.text).toContain('Device: A program.');
  expect(JSON.stringify([notice, await site.call('ListDevices', { AccessToken })])).not.toContain('evil');
});

test('the owner lists their devices and ends one at once, which then counts as new', async () => {
  const email = await site.newUser();
  const laptop = device(CHROME, { isBrowser: true });
  const lost = await laptop(email);
  site.letPass(2 * HOUR_MS);
  const { IdToken } = await site.refresh(lost.RefreshToken);
  const own = await site.signIn(email);
  const as = (operation, body) => site.call(operation, { AccessToken: own.AccessToken, ...body });

  const { PaginationToken } = await as('ListDevices', { Limit: 1 });
  const lastPage = await as('ListDevices', { Limit: 1, PaginationToken });
  expect(Object.keys(lastPage)).toEqual(['Devices']);
  const [{ DeviceKey, DeviceAttributes, DeviceCreateDate, DeviceLastAuthenticatedDate }] = lastPage.Devices;
  expect(DeviceAttributes).toEqual([
    { Name: 'device_name', Value: 'Chrome on Windows' },
    { Name: 'last_ip_used', Value: '192.0.2.1' },
  ]);
  expect(Math.round((DeviceLastAuthenticatedDate - DeviceCreateDate) / 3600)).toBe(2);

  const { AccessToken } = await site.signIn(await site.newUser());
  expect(await outcome(site.call('ForgetDevice', { AccessToken, DeviceKey }))).toBe(
    'ResourceNotFoundException',
  );
  expect(await site.whoIs(IdToken)).toMatchObject({ email });
  await as('ForgetDevice', { DeviceKey });
  expect(await site.whoIs(IdToken)).toBe(401);
  expect(await outcome(site.refresh(lost.RefreshToken))).toBe('NotAuthorizedException');
  expect((await as('ListDevices')).Devices).toHaveLength(1);

  const before = await mailCount(email);
  await laptop(email);
  expect(await mailCount(email)).toBe(before + 1);
});
