import { z } from 'zod';
import { CLIENT_ID } from '#command-api/identity/built-in/tokens.ts';

/** The password of every made-up user in the benchmark and the chaos run. */
export const PASSWORD = 'Made-up-passw0rd';

const signedIn = z.object({ AuthenticationResult: z.object({ IdToken: z.string() }) });

export async function signIn(url: string, email: string): Promise<string> {
  const response = await fetch(`${url}/identity/`, {
    method: 'POST',
    headers: {
      'content-type': 'application/x-amz-json-1.1',
      'x-amz-target': 'AWSCognitoIdentityProviderService.InitiateAuth',
    },
    body: JSON.stringify({
      ClientId: CLIENT_ID,
      AuthFlow: 'USER_PASSWORD_AUTH',
      AuthParameters: { USERNAME: email, PASSWORD },
    }),
  });
  if (!response.ok) throw new Error(`${email} could not log in: ${await response.text()}`);
  return signedIn.parse(await response.json()).AuthenticationResult.IdToken;
}
