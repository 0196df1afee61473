import { z } from 'zod';
import { KEY_SCOPES } from '#domain/api-key.ts';
import { instantReply } from '../http/schemas.ts';

export const keyReply = z.object({
  key_id: z.string(),
  name: z.string(),
  scope: z.enum(KEY_SCOPES),
  brokerage: z.boolean().describe("It belongs to the caller's brokerage"),
  last_four: z.string().describe("The key's last four characters"),
  created_by: z.string(),
  created_at: instantReply,
  last_used_at: instantReply.nullable().describe('To within a minute'),
});

export const madeKeyReply = z.object({
  key_id: z.string(),
  key: z.string().describe('Shown only here. Send it as `Authorization: Bearer`'),
});

export type KeyReply = z.infer<typeof keyReply>;
export type MadeKey = z.infer<typeof madeKeyReply>;
