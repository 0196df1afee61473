import { z } from 'zod';
import { listReply } from '../http/schemas.ts';

const unsentInvitation = z.object({
  email: z.string(),
  retrying: z.boolean().describe('Whether it will be tried again'),
  reason: z.string().nullable().describe('Null when the mail server is at fault'),
});

export type UnsentInvitation = z.infer<typeof unsentInvitation>;

export const unsentReply = listReply(unsentInvitation);
