// Installs the product outside the checkout, as a user would, and uses it. It needs the npm registry, so
// .ci/run calls it and `npm test` does not. With an argument, such as a git URL, it installs that instead,
// with the newest dependencies that it allows.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import PostalMime from 'postal-mime';
import { checkout } from '../launcher/steps.js';

const [email, password] = ['agent@example.com', 'Made-up-passw0rd'];
const folder = mkdtempSync(join(tmpdir(), 'closing-countdown-package-'));
const command = join(folder, 'node_modules/.bin/closing-countdown');
const settings = (data) => ({
  cwd: folder,
  env: { PATH: process.env.PATH, PORT: '0', LOG_LEVEL: 'warn', DATA_DIR: join(folder, data) },
});

function install(source) {
  const npm = (cwd, ...args) =>
    execFileSync('npm', [...args, '--loglevel=error'], { cwd, stdio: ['ignore', 2, 2] });
  if (!source) npm(checkout, 'pack', '--pack-destination', folder);
  const [packed] = readdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  // npm keeps the locked versions of what the package asks for, and drops the rest. Without them, a commit
  // would pass or fail on what others published that day.
  if (!source) copyFileSync(join(checkout, 'package-lock.json'), join(folder, 'package-lock.json'));
  const wanted = source ? [source] : ['--prefer-offline', `./${packed}`];
  npm(folder, 'install', '--no-audit', '--no-fund', ...wanted);
}

/** PDFs, Stripe, S3 and EventStoreDB load on first use, so serving alone would not miss their packages. */
async function loadEveryPart() {
  const built = join(folder, 'node_modules/closing-countdown/dist/server');
  const parts = readdirSync(built).filter((file) => file.endsWith('.js') && file !== 'main.js');
  assert(parts.length > 0, 'The server was built without separate parts.');
  for (const part of parts) await import(pathToFileURL(join(built, part)).href);
}

async function serving(data, use) {
  const server = spawn(command, ['serve'], { ...settings(data), stdio: ['ignore', 'pipe', 2] });
  const ended = once(server, 'exit');
  try {
    let url;
    for await (const line of createInterface(server.stdout)) {
      url = /running at (\S+)/.exec(line)?.[1];
      if (url) break;
    }
    assert(url, 'The server ended before it served.');
    server.stdout.resume();
    await use(url);
  } finally {
    server.kill('SIGTERM');
    await ended;
  }
  assert.equal(server.exitCode, 0);
}

async function call(url, headers, body) {
  const response = await fetch(url, { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) });
  assert(response.ok, `${url} gave ${response.status}.`);
  return response.json();
}

async function identity(url, operation, body) {
  const { endpoint, clientId } = (await call(`${url}/api/config`)).identity;
  const headers = {
    'content-type': 'application/x-amz-json-1.1',
    'x-amz-target': `AWSCognitoIdentityProviderService.${operation}`,
  };
  return call(endpoint, headers, { ClientId: clientId, ...body });
}

async function signIn(url) {
  const { AuthenticationResult } = await identity(url, 'InitiateAuth', {
    AuthFlow: 'USER_PASSWORD_AUTH',
    AuthParameters: { USERNAME: email, PASSWORD: password },
  });
  return { authorization: AuthenticationResult.IdToken, 'content-type': 'application/json' };
}

/** OCR needs its data from a package, and by default would keep a copy in the working directory. */
async function readPhoto(url) {
  const before = readdirSync(folder);
  const response = await fetch(`${url}/api/contract/read`, {
    method: 'POST',
    headers: { ...(await signIn(url)), 'content-type': 'image/jpeg' },
    body: readFileSync(join(checkout, 'ops/testing/made-up-photo.jpg')),
  });
  const { contract, error } = await response.json();
  assert.equal(contract?.sale_price, 485_800, error);
  assert.deepEqual(readdirSync(folder), before);
}

/** It is made in a worker thread, which has a bundle and packages of its own. */
async function exportPdf(url, id) {
  const address = `${url}/api/contract/history/export?contract_id=${id}&format=pdf`;
  assert.match(await (await fetch(address, { headers: await signIn(url) })).text(), /^%PDF-/);
}

async function mailedCode(mail) {
  for (let tries = 0; tries < 300; tries++) {
    const name = existsSync(mail) && readdirSync(mail).find((file) => file.endsWith('.eml'));
    if (name) return (await PostalMime.parse(readFileSync(join(mail, name)))).text.match(/\b\d{6}\b/)[0];
    await sleep(100);
  }
  assert.fail('No code was mailed.');
}

try {
  install(process.argv[2]);
  await loadEveryPart();

  await serving('first', async (url) => {
    const [script] = /\/assets\/[^"]+\.js/.exec(await (await fetch(`${url}/login`)).text());
    assert.match((await fetch(url + script)).headers.get('content-type'), /javascript/);
    await identity(url, 'SignUp', { Username: email, Password: password });
    const ConfirmationCode = await mailedCode(join(folder, 'first/mail'));
    await identity(url, 'ConfirmSignUp', { Username: email, ConfirmationCode });
    const { contract_id } = await call(`${url}/api/contract`, await signIn(url), {
      address: '4120 E Sample Rd',
      city: 'Phoenix',
      state: 'AZ',
      zipcode: '85018',
      contract_acceptance_date: '2027-03-01',
      closing_date: '2027-04-09',
    });
    await exportPdf(url, contract_id);
    await readPhoto(url);
    execFileSync(command, ['backup', 'office.tar.gz'], settings('first'));
  });

  execFileSync(command, ['restore', 'office.tar.gz'], settings('second'));
  await serving('second', async (url) => {
    const { Items } = await call(`${url}/api/contracts`, await signIn(url));
    assert.deepEqual(
      Items.map(({ address }) => address),
      ['4120 E Sample Rd'],
    );
  });
  console.log('The installed package serves, mails, exports, reads a photo, backs up and restores.');
} finally {
  rmSync(folder, { recursive: true, force: true });
}
