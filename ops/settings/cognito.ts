import { z } from 'zod';
import { webOrigin } from './values.ts';

/** A pool and its client switch the built-in identity provider off. */
export const cognito = z
  .object({
    COGNITO_USER_POOL_ID: z
      .string()
      .regex(/^[\w-]+_[0-9a-zA-Z]+$/, 'must look like us-west-2_AbCdEf123')
      .optional(),
    COGNITO_CLIENT_ID: z
      .string()
      .regex(/^[\w+]+$/, "must be the id of the pool's app client")
      .optional(),
    COGNITO_ENDPOINT: webOrigin.optional(),
  })
  .superRefine((env, context) => {
    if (!Object.values(env).some(Boolean)) return;
    for (const name of ['COGNITO_USER_POOL_ID', 'COGNITO_CLIENT_ID'] as const) {
      const message = 'must be set along with the other COGNITO_ settings';
      if (!env[name]) context.addIssue({ code: 'custom', path: [name], message });
    }
  })
  .transform(
    ({ COGNITO_USER_POOL_ID: userPoolId, COGNITO_CLIENT_ID: clientId, COGNITO_ENDPOINT: endpoint }) => ({
      cognito: userPoolId && clientId ? { userPoolId, clientId, endpoint } : undefined,
    }),
  );
