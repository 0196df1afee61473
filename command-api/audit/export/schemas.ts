import { z } from 'zod';
import { dateReply, instantReply } from '../../http/schemas.ts';

export const pastExportReply = z.object({
  at: instantReply,
  by: z.string(),
  from: dateReply.nullable(),
  to: dateReply.nullable(),
});

export type PastExport = z.infer<typeof pastExportReply>;
