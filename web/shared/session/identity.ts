import {
  CognitoUser,
  CognitoUserAttribute,
  CognitoUserPool,
  type ICognitoStorage,
  type ICognitoUserPoolData,
} from 'amazon-cognito-identity-js';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Registration } from '#domain/identity/forms.ts';
import type { Tokens } from './tokens.ts';

declare module 'amazon-cognito-identity-js' {
  interface CognitoUserPool {
    client: { promisifyRequest<Reply>(operation: string, body: object): Promise<Reply> };
  }
}

/** A login that still needs the second factor. */
export interface Challenge {
  username: string;
  session: string;
}

export interface FactorStatus {
  isOn: boolean;
  /** A user pool has no recovery codes. */
  recoveryCodesLeft: number | undefined;
}

export interface Device {
  key: string;
  name: string | undefined;
  address: string | undefined;
  loggedInAt: Instant;
  activeAt: Instant;
}

/** Each call rejects with an Error that has the provider's message, and Cognito's exception name as its `name`. */
export interface Identity {
  register(registration: Registration): Promise<void>;
  confirm(email: string, code: string): Promise<'now' | 'already'>;
  resendCode(email: string): Promise<void>;
  logIn(email: string, password: string): Promise<Tokens | Challenge>;
  answerChallenge(challenge: Challenge, code: string): Promise<Tokens>;
  refresh(refreshToken: string): Promise<Pick<Tokens, 'idToken' | 'accessToken'>>;
  requestReset(email: string): Promise<void>;
  resetPassword(email: string, code: string, password: string): Promise<void>;
  updateProfile(accessToken: string, profile: Pick<Registration, 'name' | 'phone'>): Promise<void>;
  changePassword(accessToken: string, current: string, next: string): Promise<void>;
  /** Ends the one session that the token belongs to. */
  logOut(refreshToken: string): Promise<void>;
  logOutEverywhere(accessToken: string): Promise<void>;
  factorStatus(accessToken: string): Promise<FactorStatus>;
  newAppKey(accessToken: string): Promise<string>;
  verifyApp(accessToken: string, code: string): Promise<void>;
  switchFactor(accessToken: string, on: boolean): Promise<void>;
  /** These three are for the built-in provider only. */
  newRecoveryCodes(accessToken: string): Promise<string[]>;
  listDevices(accessToken: string): Promise<Device[]>;
  endDevice(accessToken: string, key: string): Promise<void>;
}

const SOFTWARE_TOKEN_MFA = 'SOFTWARE_TOKEN_MFA';

interface AuthReply {
  AuthenticationResult?: Record<'IdToken' | 'AccessToken' | 'RefreshToken', string>;
  ChallengeName?: string;
  ChallengeParameters?: { USER_ID_FOR_SRP?: string };
  Session?: string;
}

function tokensOf({ AuthenticationResult: issued }: AuthReply): Tokens {
  if (!issued?.IdToken)
    throw new Error('This account needs a further sign-in step, which this app does not offer.');
  return { idToken: issued.IdToken, accessToken: issued.AccessToken, refreshToken: issued.RefreshToken };
}

interface ListedDevice {
  DeviceKey: string;
  DeviceAttributes: { Name: string; Value: string }[];
  DeviceCreateDate: number;
  DeviceLastAuthenticatedDate: number;
}

function deviceOf(listed: ListedDevice): Device {
  const attribute = (name: string): string | undefined =>
    listed.DeviceAttributes.find(({ Name }) => Name === name)?.Value;
  return {
    key: listed.DeviceKey,
    name: attribute('device_name'),
    address: attribute('last_ip_used'),
    loggedInAt: new Date(listed.DeviceCreateDate * 1000).toISOString(),
    activeAt: new Date(listed.DeviceLastAuthenticatedDate * 1000).toISOString(),
  };
}

// The session slice keeps the tokens, so the library needs no copies of its own.
const Storage: ICognitoStorage = {
  getItem: () => null,
  setItem: () => {},
  removeItem: () => {},
  clear: () => {},
};

// Stores the id of this browser's sign-up. Confirming sends it, so that the code cannot confirm the sign-up of a
// stranger who registered the same address just afterwards.
const signUpKey = (email: string): string => `signUp:${email}`;

function completion(start: (done: (error?: Error | null) => void) => void): Promise<void> {
  return new Promise((resolve, reject) => start((error) => (error ? reject(error) : resolve())));
}

/** One client for the built-in provider and for a Cognito user pool: they speak the same protocol. */
export function connectIdentity(settings: ICognitoUserPoolData): Identity {
  const pool = new CognitoUserPool({ ...settings, Storage });
  const user = (email: string): CognitoUser => new CognitoUser({ Username: email, Pool: pool, Storage });

  // Calls InitiateAuth directly. The library's `authenticateUser` blocks the page to compute an SRP key that this flow
  // never uses, and its `refreshSession` retries even a refusal, for six seconds.
  const authenticate = (AuthFlow: string, AuthParameters: object): Promise<AuthReply> =>
    pool.client.promisifyRequest('InitiateAuth', { ClientId: settings.ClientId, AuthFlow, AuthParameters });

  async function listDevices(AccessToken: string, from?: string): Promise<Device[]> {
    const { Devices, PaginationToken } = await pool.client.promisifyRequest<{
      Devices: ListedDevice[];
      PaginationToken?: string;
    }>('ListDevices', { AccessToken, PaginationToken: from });
    return [
      ...Devices.map(deviceOf),
      ...(PaginationToken ? await listDevices(AccessToken, PaginationToken) : []),
    ];
  }

  return {
    register: async ({ name, email, phone, password }) => {
      const attributes = Object.entries({ email, name, phone_number: phone }).map(
        ([Name, Value]) => new CognitoUserAttribute({ Name, Value }),
      );
      await completion((done) =>
        pool.signUp(email, password, attributes, [], (error, result) => {
          if (result) localStorage.setItem(signUpKey(email), result.userSub);
          done(error);
        }),
      );
    },
    confirm: async (email, code) => {
      const userSub = localStorage.getItem(signUpKey(email));
      try {
        await completion((done) =>
          user(email).confirmRegistration(code, false, done, userSub ? { userSub } : undefined),
        );
      } catch (error) {
        // Cognito has no exception name for this case, so we match the message.
        if (error instanceof Error && error.message.includes('Current status is CONFIRMED')) return 'already';
        throw error;
      }
      localStorage.removeItem(signUpKey(email));
      return 'now';
    },
    resendCode: (email) => completion((done) => user(email).resendConfirmationCode(done)),
    logIn: async (USERNAME, PASSWORD) => {
      const reply = await authenticate('USER_PASSWORD_AUTH', { USERNAME, PASSWORD });
      if (reply.ChallengeName !== SOFTWARE_TOKEN_MFA || !reply.Session) return tokensOf(reply);
      // A pool wants its own name for the user back, which is not their address.
      return { username: reply.ChallengeParameters?.USER_ID_FOR_SRP ?? USERNAME, session: reply.Session };
    },
    answerChallenge: async ({ username, session }, code) =>
      tokensOf(
        await pool.client.promisifyRequest('RespondToAuthChallenge', {
          ClientId: settings.ClientId,
          ChallengeName: SOFTWARE_TOKEN_MFA,
          Session: session,
          ChallengeResponses: { USERNAME: username, SOFTWARE_TOKEN_MFA_CODE: code },
        }),
      ),
    refresh: async (REFRESH_TOKEN) => {
      const { idToken, accessToken } = tokensOf(await authenticate('REFRESH_TOKEN_AUTH', { REFRESH_TOKEN }));
      return { idToken, accessToken };
    },
    requestReset: (email) =>
      completion((done) => user(email).forgotPassword({ onSuccess: () => done(), onFailure: done })),
    resetPassword: (email, code, password) => {
      const userSub = localStorage.getItem(signUpKey(email));
      return completion((done) =>
        user(email).confirmPassword(
          code,
          password,
          { onSuccess: () => done(), onFailure: done },
          userSub ? { userSub } : undefined,
        ),
      );
    },
    updateProfile: (AccessToken, { name, phone }) =>
      pool.client.promisifyRequest('UpdateUserAttributes', {
        AccessToken,
        UserAttributes: [
          { Name: 'name', Value: name },
          { Name: 'phone_number', Value: phone },
        ],
      }),
    changePassword: (AccessToken, PreviousPassword, ProposedPassword) =>
      pool.client
        .promisifyRequest<void>('ChangePassword', { AccessToken, PreviousPassword, ProposedPassword })
        .catch((error: Error) => {
          // The provider's message mentions a username, which this form does not have.
          if (error.message.startsWith('Incorrect username'))
            error.message = 'Your current password is not correct.';
          throw error;
        }),
    logOut: (Token) => pool.client.promisifyRequest('RevokeToken', { ClientId: settings.ClientId, Token }),
    logOutEverywhere: (AccessToken) => pool.client.promisifyRequest('GlobalSignOut', { AccessToken }),
    factorStatus: async (AccessToken) => {
      const { UserMFASettingList = [], RecoveryCodesLeft } = await pool.client.promisifyRequest<{
        UserMFASettingList?: string[];
        RecoveryCodesLeft?: number;
      }>('GetUser', { AccessToken });
      return { isOn: UserMFASettingList.includes(SOFTWARE_TOKEN_MFA), recoveryCodesLeft: RecoveryCodesLeft };
    },
    newAppKey: async (AccessToken) =>
      (await pool.client.promisifyRequest<{ SecretCode: string }>('AssociateSoftwareToken', { AccessToken }))
        .SecretCode,
    verifyApp: (AccessToken, UserCode) =>
      pool.client.promisifyRequest('VerifySoftwareToken', { AccessToken, UserCode }),
    switchFactor: (AccessToken, on) =>
      pool.client.promisifyRequest('SetUserMFAPreference', {
        AccessToken,
        SoftwareTokenMfaSettings: { Enabled: on, PreferredMfa: on },
      }),
    newRecoveryCodes: async (AccessToken) =>
      (
        await pool.client.promisifyRequest<{ RecoveryCodes: string[] }>('GenerateRecoveryCodes', {
          AccessToken,
        })
      ).RecoveryCodes,
    listDevices,
    endDevice: (AccessToken, DeviceKey) =>
      pool.client.promisifyRequest('ForgetDevice', { AccessToken, DeviceKey }),
  };
}
