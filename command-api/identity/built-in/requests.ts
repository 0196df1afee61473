import { z } from 'zod';
import { email } from '#domain/input/email.ts';
import { isAcceptablePassword, MAX_PASSWORD_LENGTH } from '#domain/input/password.ts';
import { mobilePhone } from '#domain/input/phone.ts';
import { clearable, line } from '#domain/input/text.ts';
import { CognitoError } from './cognito-error.ts';
import { isGuessable } from './guessable.ts';
import { CLIENT_ID } from './tokens.ts';
import { isAppCode } from './totp.ts';

const required = (name: string): z.ZodString => z.string(`${name} is required`).min(1, `${name} is required`);

const attributeList = z.array(
  z.object({ Name: required('Name'), Value: z.string('An attribute must be text').nullish() }),
  'UserAttributes must be a list',
);

const attributes = attributeList
  .nullish()
  .transform((list): unknown => Object.fromEntries(list?.map(({ Name, Value }) => [Name, Value ?? '']) ?? []))
  .pipe(
    z.strictObject(
      {
        email: email().optional(),
        name: clearable(line('Name')).optional(),
        phone_number: clearable(mobilePhone).optional(),
      },
      'Only name and phone_number can be set',
    ),
  );

const code = required('ConfirmationCode').trim();

const fromClient = z.object({ ClientId: required('ClientId') }, 'The body must be a JSON object');
export const forAddress = z.object({ Username: email() });
export const signedIn = z.object({ AccessToken: required('AccessToken') }, 'The body must be a JSON object');

export const signUpRequest = forAddress.extend({
  Password: required('Password'),
  UserAttributes: attributes,
});

export const confirmRequest = forAddress.extend({
  ConfirmationCode: code,
  ClientMetadata: z.object({ userSub: z.string().optional() }).nullish(),
});

export const resetRequest = confirmRequest.extend({ Password: required('Password') });

export const authRequest = z.discriminatedUnion(
  'AuthFlow',
  [
    z.object({
      AuthFlow: z.literal('USER_PASSWORD_AUTH'),
      AuthParameters: z.object(
        { USERNAME: email(), PASSWORD: required('PASSWORD') },
        'AuthParameters is required',
      ),
    }),
    z.object({
      AuthFlow: z.literal(['REFRESH_TOKEN_AUTH', 'REFRESH_TOKEN']),
      AuthParameters: z.object({ REFRESH_TOKEN: required('REFRESH_TOKEN') }, 'AuthParameters is required'),
    }),
  ],
  'AuthFlow must be USER_PASSWORD_AUTH or REFRESH_TOKEN_AUTH',
);

export const revokeRequest = z.object({ Token: required('Token') });

export const changePasswordRequest = z.object({
  PreviousPassword: required('PreviousPassword'),
  ProposedPassword: required('ProposedPassword'),
});

export const attributesRequest = z.object({ UserAttributes: attributes });

/** Apps show a code with a space in the middle. */
const factorCode = (name: string): z.ZodType<string> =>
  required(name).transform((typed) => typed.replace(/\s/g, ''));

export const challengeRequest = z.object({
  ChallengeName: z.literal('SOFTWARE_TOKEN_MFA', 'ChallengeName must be SOFTWARE_TOKEN_MFA'),
  Session: required('Session'),
  ChallengeResponses: z.object(
    { USERNAME: email(), SOFTWARE_TOKEN_MFA_CODE: factorCode('SOFTWARE_TOKEN_MFA_CODE') },
    'ChallengeResponses is required',
  ),
});

export const verifyAppRequest = z.object({
  UserCode: factorCode('UserCode').refine(isAppCode, 'The code has six digits.'),
});

const notOffered = z
  .object({ Enabled: z.literal(false, 'The only second factor is an authenticator app').nullish() })
  .nullish();

export const preferenceRequest = z.object({
  SoftwareTokenMfaSettings: z
    .object({ Enabled: z.boolean('Enabled must be true or false').nullish() })
    .nullish(),
  SMSMfaSettings: notOffered,
  EmailMfaSettings: notOffered,
});

const MAX_DEVICES = 60;
const BAD_LIMIT = `Limit must be a whole number up to ${MAX_DEVICES}`;

export const listDevicesRequest = z.object({
  Limit: z
    .int(BAD_LIMIT)
    .min(0, BAD_LIMIT)
    .max(MAX_DEVICES, BAD_LIMIT)
    .nullish()
    .transform((limit) => limit || MAX_DEVICES),
  PaginationToken: z
    .string()
    .regex(/^\d{1,9}$/, 'PaginationToken is not one that this server gave')
    .nullish()
    .transform((token) => Number(token ?? 0)),
});

export const deviceRequest = z.object({ DeviceKey: z.guid('DeviceKey must be one that ListDevices gave') });

export function read<T>(schema: z.ZodType<T>, body: unknown): T {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  throw new CognitoError('InvalidParameterException', result.error.issues[0]?.message ?? 'Invalid request');
}

/** Parses a request and checks its `ClientId`, which every request without an access token carries. */
export function readFromClient<T>(schema: z.ZodType<T>, body: unknown): T {
  if (read(fromClient, body).ClientId === CLIENT_ID) return read(schema, body);
  throw new CognitoError('ResourceNotFoundException', 'There is no client with that ClientId.');
}

/** Returns a new password, or throws if it may not be chosen. */
export async function acceptable(password: string, address: string): Promise<string> {
  if (!isAcceptablePassword(password))
    throw new CognitoError(
      'InvalidPasswordException',
      `A password needs 8 to ${MAX_PASSWORD_LENGTH} characters, with a number, an uppercase and a lowercase letter.`,
    );
  if (await isGuessable(password, address))
    throw new CognitoError(
      'InvalidPasswordException',
      'That password is too easy to guess. Please choose another.',
    );
  return password;
}
