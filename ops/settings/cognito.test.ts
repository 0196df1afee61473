import { expect, test } from 'vitest';
import { readSettings } from './settings.ts';

const POOL = { COGNITO_USER_POOL_ID: 'us-west-2_Example', COGNITO_CLIENT_ID: 'madeup123' };

test('Cognito is off with none of its settings, and on with a pool and a client', () => {
  expect(readSettings({}).cognito).toBeUndefined();
  expect(readSettings(POOL).cognito).toEqual({ userPoolId: 'us-west-2_Example', clientId: 'madeup123' });
});

test.each([
  [{ ...POOL, COGNITO_CLIENT_ID: '' }, /^COGNITO_CLIENT_ID must be set along with/],
  [{ ...POOL, COGNITO_USER_POOL_ID: '' }, /^COGNITO_USER_POOL_ID must be set along with/],
  [{ COGNITO_ENDPOINT: 'http://localhost:9229' }, /^COGNITO_USER_POOL_ID must .*\nCOGNITO_CLIENT_ID must/],
  [{ ...POOL, COGNITO_USER_POOL_ID: 'Example' }, /^COGNITO_USER_POOL_ID must look like/],
  [{ ...POOL, COGNITO_CLIENT_ID: 'my client' }, /^COGNITO_CLIENT_ID must be the id/],
  [{ ...POOL, COGNITO_ENDPOINT: 'localhost:9229' }, /^COGNITO_ENDPOINT must be an http/],
])('%j is refused', (env, message) => {
  expect(() => readSettings(env)).toThrow(message);
});
