import { z } from 'zod';
import { instantReply } from '../http/schemas.ts';

export const setAsideReply = z
  .object({
    stream: z.string().describe('Its name in the log, which whoever runs the server needs'),
    title: z.string(),
    since: instantReply,
  })
  .meta({ id: 'SetAside' });

export type SetAsideRecord = z.infer<typeof setAsideReply>;
