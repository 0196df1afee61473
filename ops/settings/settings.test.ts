import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import fastify from 'fastify';
import { expect, test } from 'vitest';
import { SetupError } from '../setup-error.ts';
import { readSettings } from './settings.ts';

function complaint(env) {
  try {
    readSettings(env);
  } catch (error) {
    expect(error).toBeInstanceOf(SetupError);
    return error.message;
  }
  throw new Error('The settings were accepted.');
}

test('with nothing set, the server listens on loopback and needs no outside service', () => {
  const settings = readSettings({});
  expect(settings).toMatchObject({
    host: '127.0.0.1',
    port: 3000,
    publicUrl: undefined,
    databaseUrl: undefined,
    smtpUrl: undefined,
    smtpTimeoutMs: 20_000,
    reminders: true,
    dailySeals: true,
    rateLimitPerMinute: 600,
    trustProxy: false,
    logLevel: 'info',
  });
  expect(isAbsolute(settings.dataDir)).toBe(true);
});

test('a blank variable counts as unset', () => {
  expect(readSettings({ PORT: '', DATABASE_URL: '  ', DATA_DIR: '' })).toEqual(readSettings({}));
});

test.each([
  ['HOST', '::', { host: '::' }],
  ['PORT', ' 0 ', { port: 0 }],
  ['PUBLIC_URL', 'https://Closings.example.com/', { publicUrl: 'https://closings.example.com' }],
  ['DATA_DIR', 'data', { dataDir: resolve('data') }],
  ['DATA_DIR', '~/data', { dataDir: join(homedir(), 'data') }],
  ['DATABASE_URL', 'postgres://me@/db?host=/run', { databaseUrl: 'postgres://me@/db?host=/run' }],
  ['SMTP_TIMEOUT_SECONDS', '90', { smtpTimeoutMs: 90_000 }],
  ['SMTP_URL', 'smtp://127.0.0.1:1025', { smtpUrl: 'smtp://127.0.0.1:1025' }],
  ['MAIL_FROM', 'Our Office <us@example.com>', { mailFrom: 'Our Office <us@example.com>' }],
  ['TIMESTAMP_URL', 'http://tsa.example.com/a', { timestampUrl: 'http://tsa.example.com/a' }],
  ['REMINDERS', 'OFF', { reminders: false }],
  ['TRUST_PROXY', 'true', { trustProxy: true }],
  ['LOG_LEVEL', 'WARN', { logLevel: 'warn' }],
])('%s=%s is read', (name, value, expected) => {
  expect(readSettings({ [name]: value })).toMatchObject(expected);
});

test('a list of proxies comes out as Fastify takes it', async () => {
  const { trustProxy } = readSettings({ TRUST_PROXY: 'loopback, 10.0.0.0/8,fd00::1' });
  const app = fastify({ trustProxy }).get('/', (request) => request.ip);
  const from = (remoteAddress) =>
    app.inject({ url: '/', remoteAddress, headers: { 'x-forwarded-for': '192.0.2.1' } });
  expect((await from('10.1.2.3')).body).toBe('192.0.2.1');
  expect((await from('198.51.100.7')).body).toBe('198.51.100.7');
});

test.each([
  ['HOST', 'localhost:3000'],
  ['PORT', '65536'],
  ['PORT', '1e3'],
  ['PUBLIC_URL', 'closings.example.com'],
  ['PUBLIC_URL', 'https://example.com/closings'],
  ['DATABASE_URL', 'mysql://host/name'],
  ['DATABASE_URL', 'postgres:'],
  ['SMTP_URL', 'mail.example.com:587'],
  ['MAIL_FROM', 'Our Office'],
  ['MAIL_FROM', 'us@example.com\nBcc: them@example.com'],
  ['TIMESTAMP_URL', 'tsa.example.com'],
  ['TIMESTAMP_URL', 'https://me:secret@tsa.example.com'],
  ['REMINDERS', 'daily'],
  ['RATE_LIMIT_PER_MINUTE', '0'],
  ['TRUST_PROXY', '1'],
  ['TRUST_PROXY', '0.0.0.0/0'],
  ['LOG_LEVEL', 'loud'],
  ['SUPPORT_EMAIL', 'a@example.com, b@example.com'],
  ['MAPBOX_TOKEN', 'sk.secret'],
])('%s=%j is refused by name', (name, value) => {
  expect(complaint({ [name]: value })).toMatch(new RegExp(`^${name} must .*\\.$`));
});

test('every mistake is named at once, and no password is repeated', () => {
  const message = complaint({
    PORT: 'eighty',
    DATABASE_URL: 'postgres://me:hunter#2@host/name',
    SMTP_URL: 'http://me:hunter2@host',
  });
  expect(message.split('\n').map((line) => line.split(' ')[0])).toEqual(['PORT', 'DATABASE_URL', 'SMTP_URL']);
  expect(message).not.toContain('hunter');
});

test('one reCAPTCHA key is refused without the other', () => {
  expect(complaint({ RECAPTCHA_SITE_KEY: 'site' })).toMatch(/^RECAPTCHA_SECRET_KEY must be set/);
  expect(complaint({ RECAPTCHA_SECRET_KEY: 'secret' })).toMatch(/^RECAPTCHA_SITE_KEY must be set/);
});
