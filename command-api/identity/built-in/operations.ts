import { endSessions } from '#workers/identity/revocation.ts';
import type { Session } from '#workers/identity/sessions.ts';
import { updateUser } from '#workers/identity/users.ts';
import type { Call } from './call.ts';
import { answerChallenge } from './challenge.ts';
import { CognitoError } from './cognito-error.ts';
import { endDevice, listDevices } from './devices.ts';
import { changePassword, forgotPassword, resetPassword } from './new-password.ts';
import {
  acceptable,
  attributesRequest,
  authRequest,
  challengeRequest,
  changePasswordRequest,
  confirmRequest,
  deviceRequest,
  forAddress,
  listDevicesRequest,
  preferenceRequest,
  read,
  readFromClient,
  resetRequest,
  revokeRequest,
  signedIn,
  signUpRequest,
  verifyAppRequest,
} from './requests.ts';
import {
  associateApp,
  describeFactor,
  makeRecoveryCodes,
  SOFTWARE_TOKEN_MFA,
  switchOff,
  switchOn,
  verifyApp,
} from './second-factor.ts';
import { refresh, requireRecent, sessionOf, signIn, signOut } from './sessions.ts';
import { confirmSignUp, resendConfirmationCode, signUp } from './sign-up.ts';
import { attributesOf } from './tokens.ts';

type Operation = (call: Call, body: unknown) => Promise<unknown>;

function codeSentTo(email: string): object {
  const Destination = email.replace(/^(.).*@(.).*$/, '$1***@$2***');
  return { CodeDeliveryDetails: { AttributeName: 'email', DeliveryMedium: 'EMAIL', Destination } };
}

const callerOf = (call: Call, body: unknown): Promise<Session> =>
  sessionOf(call, read(signedIn, body).AccessToken);

const recentCallerOf = async (call: Call, body: unknown): Promise<Session> =>
  requireRecent(call, await callerOf(call, body));

/** Cognito's operations, by the name that ends `X-Amz-Target`. Only `GenerateRecoveryCodes` is our own. */
export const operations: Record<string, Operation> = {
  SignUp: async (call, body) => {
    const { Username, Password, UserAttributes } = readFromClient(signUpRequest, body);
    const { email = Username, name = null, phone_number: phone = null } = UserAttributes;
    if (email !== Username)
      throw new CognitoError('InvalidParameterException', 'The username must be the email.');
    const UserSub = await signUp(call, { email, name, phone }, await acceptable(Password, email));
    return { UserConfirmed: false, UserSub, ...codeSentTo(email) };
  },

  ConfirmSignUp: (call, body) => {
    const { Username, ConfirmationCode, ClientMetadata } = readFromClient(confirmRequest, body);
    return confirmSignUp(call, Username, ConfirmationCode, ClientMetadata?.userSub);
  },

  ResendConfirmationCode: async (call, body) => {
    const { Username } = readFromClient(forAddress, body);
    await resendConfirmationCode(call, Username);
    return codeSentTo(Username);
  },

  InitiateAuth: async (call, body) => {
    const { AuthFlow, AuthParameters } = readFromClient(authRequest, body);
    const outcome =
      AuthFlow === 'USER_PASSWORD_AUTH'
        ? await signIn(call, AuthParameters.USERNAME, AuthParameters.PASSWORD)
        : await refresh(call, AuthParameters.REFRESH_TOKEN);
    if (!('challenge' in outcome)) return { AuthenticationResult: outcome, ChallengeParameters: {} };
    return {
      ChallengeName: SOFTWARE_TOKEN_MFA,
      Session: outcome.challenge,
      ChallengeParameters: { USER_ID_FOR_SRP: outcome.email },
    };
  },

  RespondToAuthChallenge: async (call, body) => {
    const { Session, ChallengeResponses } = readFromClient(challengeRequest, body);
    const { USERNAME, SOFTWARE_TOKEN_MFA_CODE } = ChallengeResponses;
    const AuthenticationResult = await answerChallenge(call, USERNAME, Session, SOFTWARE_TOKEN_MFA_CODE);
    return { AuthenticationResult, ChallengeParameters: {} };
  },

  AssociateSoftwareToken: async (call, body) => ({
    SecretCode: await associateApp(call, await recentCallerOf(call, body)),
  }),

  VerifySoftwareToken: async (call, body) => {
    await verifyApp(call, await recentCallerOf(call, body), read(verifyAppRequest, body).UserCode);
    return { Status: 'SUCCESS' };
  },

  SetUserMFAPreference: async (call, body) => {
    const session = await recentCallerOf(call, body);
    const enabled = read(preferenceRequest, body).SoftwareTokenMfaSettings?.Enabled;
    if (enabled === true) await switchOn(call, session);
    if (enabled === false) await switchOff(call, session);
  },

  GenerateRecoveryCodes: async (call, body) => ({
    RecoveryCodes: await makeRecoveryCodes(call, await recentCallerOf(call, body)),
  }),

  ListDevices: async (call, body) => {
    const user = await callerOf(call, body);
    const { Limit, PaginationToken } = read(listDevicesRequest, body);
    return listDevices(call, user, Limit, PaginationToken);
  },

  ForgetDevice: async (call, body) =>
    endDevice(call, await callerOf(call, body), read(deviceRequest, body).DeviceKey),

  ForgotPassword: async (call, body) => {
    const { Username } = readFromClient(forAddress, body);
    await forgotPassword(call, Username);
    return codeSentTo(Username);
  },

  ConfirmForgotPassword: async (call, body) => {
    const { Username, ConfirmationCode, Password, ClientMetadata } = readFromClient(resetRequest, body);
    return resetPassword(
      call,
      Username,
      ConfirmationCode,
      await acceptable(Password, Username),
      ClientMetadata?.userSub,
    );
  },

  RevokeToken: (call, body) => signOut(call, readFromClient(revokeRequest, body).Token),

  GlobalSignOut: async (call, body) => {
    const { email } = await callerOf(call, body);
    await endSessions(call.db, email, {
      change: async (tx) => void (await call.secureAccount(tx, email, { everywhere: true })),
    });
  },

  GetUser: async (call, body) => {
    const user = await callerOf(call, body);
    const UserAttributes = Object.entries(attributesOf(user)).map(([Name, value]) => ({
      Name,
      Value: `${value}`,
    }));
    return { Username: user.email, UserAttributes, ...(await describeFactor(call, user)) };
  },

  ChangePassword: async (call, body) => {
    const session = await callerOf(call, body);
    const { PreviousPassword, ProposedPassword } = read(changePasswordRequest, body);
    await changePassword(call, session, PreviousPassword, await acceptable(ProposedPassword, session.email));
  },

  UpdateUserAttributes: async (call, body) => {
    const user = await callerOf(call, body);
    const { email = user.email, name, phone_number: phone } = read(attributesRequest, body).UserAttributes;
    // All rights are tied to the e-mail address.
    if (email !== user.email)
      throw new CognitoError('InvalidParameterException', 'The email cannot be changed.');
    if (name === undefined && phone === undefined) return;
    await updateUser(call.db, user.id, { name, phone });
  },
};
