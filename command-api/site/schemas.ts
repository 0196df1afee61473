import { z } from 'zod';
import { billingConfig } from '../billing/schemas.ts';

export const configReply = z.object({
  identity: z.object({
    endpoint: z.string(),
    userPoolId: z.string(),
    clientId: z.string(),
    isPool: z.literal(true).optional().describe('Only for a Cognito user pool'),
  }),
  billing: billingConfig.optional(),
  supportEmail: z.string().optional(),
  recaptchaSiteKey: z.string().optional().describe('Without it, the captcha is ALTCHA'),
  mapboxToken: z.string().optional().describe('Only with address lookup on'),
  sampleContractUrl: z.string().optional().describe('Only in the demo: a made-up contract, as a PDF'),
});

export type Config = z.infer<typeof configReply>;
