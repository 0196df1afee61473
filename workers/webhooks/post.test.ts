// Nothing here connects to any address but loopback: a stand-in resolver gives every name's answer.
import { once } from 'node:events';
import { createServer } from 'node:https';
import { describe, expect, onTestFinished, test } from 'vitest';
import { makeCertificate } from '#ops/testing/certificate.ts';
import { startReceiver } from '#ops/testing/receiver.ts';
import { faultOfAddress, post } from './post.ts';

const message = { headers: {}, body: '{}' };
const never = new AbortController().signal;
const NONE = { privateHosts: [] };

const resolvingTo =
  (...addresses) =>
  (_name, _options, done) =>
    done(
      null,
      addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 })),
    );

describe('an address', () => {
  test.each([
    'http://crm.example.com/hooks',
    'https://localhost/',
    'https://LOCALHOST./',
    'https://app.localhost/',
    'https://printer/',
    'https://crm.internal/',
    'https://127.0.0.1/',
    'https://2130706433/',
    'https://0x7f.1/',
    'https://[::1]/',
    'https://[::ffff:127.0.0.1]/',
  ])('%s is refused', (url) => expect(faultOfAddress(new URL(url), NONE)).toMatch(/must be public/));

  test('is allowed if it is public HTTPS, or its host is listed', () => {
    const allows = (url, ...privateHosts) => faultOfAddress(new URL(url), { privateHosts }) === undefined;
    expect(allows('https://crm.example.com:8443/hooks')).toBe(true);
    expect(allows('http://crm.internal:81/', 'crm.internal')).toBe(true);
    expect(allows('http://crm.internal/', 'crm.internal:80')).toBe(true);
    expect(allows('http://crm.internal:81/', 'crm.internal:80')).toBe(false);
    expect(allows('http://other.crm.internal/', 'crm.internal')).toBe(false);
  });
});

test.each([['127.0.0.1'], ['::ffff:127.0.0.1'], ['::1', '127.0.0.1']])(
  'a public name that leads to %s is never connected to, and the reply does not say where it led',
  async (...addresses) => {
    const receiver = await startReceiver();
    const url = new URL(`https://crm.example.com:${new URL(receiver.url).port}/`);
    expect(await post(url, message, { ...NONE, lookup: resolvingTo(...addresses) }, never)).toEqual({
      status: null,
      error: 'Its name leads to an address that is not public.',
    });
    expect(receiver.connections).toBe(0);

    await post(url, message, { privateHosts: ['crm.example.com'], lookup: resolvingTo('127.0.0.1') }, never);
    expect(receiver.connections).toBe(1);
  },
);

test('a host that is no longer listed is not connected to', async () => {
  const receiver = await startReceiver();
  expect((await post(new URL(receiver.url), message, NONE, never)).error).toMatch(/must be public/);
  expect(receiver.connections).toBe(0);
});

test('a certificate that nobody vouches for is refused, on a listed host too', async () => {
  const server = createServer(makeCertificate(), (_request, response) => response.end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const reach = { privateHosts: ['localhost'], lookup: resolvingTo('127.0.0.1') };
  const answer = await post(new URL(`https://localhost:${server.address().port}/`), message, reach, never);
  expect(answer).toEqual({ status: null, error: 'Its certificate is not trusted.' });
});
