import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Router } from 'cognito-local/lib/server/Router.js';
import { createServer } from 'cognito-local/lib/server/server.js';
import { CognitoServiceFactoryImpl } from 'cognito-local/lib/services/cognitoService.js';
import { StormDBDataStoreFactory } from 'cognito-local/lib/services/dataStore/stormDb.js';
import { otp } from 'cognito-local/lib/services/otp.js';
import { JwtTokenGenerator } from 'cognito-local/lib/services/tokenGenerator.js';
import { UserPoolServiceFactoryImpl } from 'cognito-local/lib/services/userPoolService.js';
import { silentLogger } from '#ops/testing/database.ts';
import { callIdentity } from './served.ts';

/**
 * The cognito-local emulator on a free loopback port, with one user pool. It is put together from its parts, since
 * its own starter writes to the working folder, prints codes to the console and sets up clients for AWS.
 * With `profileInTokens`, a trigger puts the name and phone into id tokens, which Cognito does by itself.
 */
export async function startCognitoLocal({ profileInTokens = false } = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'cognito-local-'));
  const clock = { get: () => new Date() };
  const triggers = {
    enabled: (name) => profileInTokens && name === 'PreTokenGeneration',
    async preTokenGeneration(_context, { userAttributes }) {
      const { name, phone_number } = Object.fromEntries(
        userAttributes.map(({ Name, Value }) => [Name, Value]),
      );
      return { claimsOverrideDetails: { claimsToAddOrOverride: { name, phone_number } } };
    },
  };
  const config = { UserPoolDefaults: { UsernameAttributes: ['email'] }, TokenConfig: { IssuerDomain: '' } };
  const stores = new StormDBDataStoreFactory(folder);
  const pools = new CognitoServiceFactoryImpl(folder, stores, new UserPoolServiceFactoryImpl(clock, stores));
  const codes = new Map();
  const router = Router({
    clock,
    config,
    otp,
    triggers,
    cognito: await pools.create({ logger: silentLogger }, config.UserPoolDefaults),
    tokenGenerator: new JwtTokenGenerator(clock, triggers, config.TokenConfig),
    messages: {
      async deliver(_context, _source, _clientId, _poolId, _user, code, _metadata, { Destination }) {
        codes.set(Destination, code);
      },
    },
  });
  const server = await createServer(router, silentLogger, { hostname: '127.0.0.1', port: 0 }).start();
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  config.TokenConfig.IssuerDomain = endpoint;

  const admin = (operation, body) => callIdentity(endpoint, operation, body);
  const { UserPool } = await admin('CreateUserPool', {
    PoolName: 'test',
    AutoVerifiedAttributes: ['email'],
    MfaConfiguration: 'OPTIONAL',
  });
  const UserPoolId = UserPool.Id;
  const { UserPoolClient } = await admin('CreateUserPoolClient', { UserPoolId, ClientName: 'web' });

  return {
    /** What `createCognitoIdentity` takes. */
    settings: { endpoint, userPoolId: UserPoolId, clientId: UserPoolClient.ClientId },
    /** The settings that switch the product to this pool. */
    env: {
      COGNITO_ENDPOINT: endpoint,
      COGNITO_USER_POOL_ID: UserPoolId,
      COGNITO_CLIENT_ID: UserPoolClient.ClientId,
    },
    /** The last code sent to an address. */
    codeFor: async (email) => codes.get(email),
    /** Call it after ConfirmSignUp, which in the emulator leaves the address unverified. */
    markVerified: (email) =>
      admin('AdminUpdateUserAttributes', {
        UserPoolId,
        Username: email,
        UserAttributes: [
          { Name: 'email', Value: email },
          { Name: 'email_verified', Value: 'true' },
        ],
      }),
    async stop() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
      await rm(folder, { recursive: true });
    },
  };
}
