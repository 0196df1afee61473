import { z } from 'zod';
import { billingConfig } from '../subscriptions/schemas.ts';

export const configReply = z.object({
  identity: z.object({ endpoint: z.string(), userPoolId: z.string(), clientId: z.string() }),
  billing: billingConfig.optional(),
});

export type Config = z.infer<typeof configReply>;
