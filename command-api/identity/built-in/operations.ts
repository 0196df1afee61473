import { endSessions } from '#workers/identity/revocation.ts';
import type { Session } from '#workers/identity/sessions.ts';
import { updateUser } from '#workers/identity/users.ts';
import type { Call } from './call.ts';
import { CognitoError } from './cognito-error.ts';
import { changePassword, forgotPassword, resetPassword } from './new-password.ts';
import {
  acceptable,
  attributesRequest,
  authRequest,
  changePasswordRequest,
  confirmRequest,
  forAddress,
  read,
  readFromClient,
  resetRequest,
  revokeRequest,
  signedIn,
  signUpRequest,
} from './requests.ts';
import { refresh, sessionOf, signIn, signOut } from './sessions.ts';
import { confirmSignUp, resendConfirmationCode, signUp } from './sign-up.ts';
import { attributesOf } from './tokens.ts';

type Operation = (call: Call, body: unknown) => Promise<unknown>;

function codeSentTo(email: string): object {
  const Destination = email.replace(/^(.).*@(.).*$/, '$1***@$2***');
  return { CodeDeliveryDetails: { AttributeName: 'email', DeliveryMedium: 'EMAIL', Destination } };
}

const callerOf = (call: Call, body: unknown): Promise<Session> =>
  sessionOf(call, read(signedIn, body).AccessToken);

/** Cognito's operations, by the name that ends `X-Amz-Target`. */
export const operations: Record<string, Operation> = {
  SignUp: async (call, body) => {
    const { Username, Password, UserAttributes } = readFromClient(signUpRequest, body);
    const { email = Username, name = null, phone_number: phone = null } = UserAttributes;
    if (email !== Username)
      throw new CognitoError('InvalidParameterException', 'The username must be the email.');
    const UserSub = await signUp(call, { email, name, phone }, acceptable(Password));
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
    const AuthenticationResult =
      AuthFlow === 'USER_PASSWORD_AUTH'
        ? await signIn(call, AuthParameters.USERNAME, AuthParameters.PASSWORD)
        : await refresh(call, AuthParameters.REFRESH_TOKEN);
    return { AuthenticationResult, ChallengeParameters: {} };
  },

  ForgotPassword: async (call, body) => {
    const { Username } = readFromClient(forAddress, body);
    await forgotPassword(call, Username);
    return codeSentTo(Username);
  },

  ConfirmForgotPassword: (call, body) => {
    const { Username, ConfirmationCode, Password, ClientMetadata } = readFromClient(resetRequest, body);
    return resetPassword(call, Username, ConfirmationCode, acceptable(Password), ClientMetadata?.userSub);
  },

  RevokeToken: (call, body) => signOut(call, readFromClient(revokeRequest, body).Token),

  GlobalSignOut: async (call, body) => endSessions(call.db, (await callerOf(call, body)).email),

  GetUser: async (call, body) => {
    const user = await callerOf(call, body);
    const UserAttributes = Object.entries(attributesOf(user)).map(([Name, value]) => ({
      Name,
      Value: `${value}`,
    }));
    return { Username: user.email, UserAttributes };
  },

  ChangePassword: async (call, body) => {
    const session = await callerOf(call, body);
    const { PreviousPassword, ProposedPassword } = read(changePasswordRequest, body);
    await changePassword(call, session, PreviousPassword, acceptable(ProposedPassword));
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
