import { z } from 'zod';

export const configReply = z.object({
  identity: z.object({ endpoint: z.string(), userPoolId: z.string(), clientId: z.string() }),
});

export type Config = z.infer<typeof configReply>;
