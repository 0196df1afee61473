import { z } from 'zod';

export const accountReply = z.object({
  email: z.string(),
  name: z.string().nullable(),
  phone: z.string().nullable(),
});

export type OwnAccount = z.infer<typeof accountReply>;
