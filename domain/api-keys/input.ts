import { z } from 'zod';
import { KEY_SCOPES } from '../api-key.ts';
import { requiredLine } from '../input/text.ts';

/** For one person, and for one brokerage. */
export const MAX_KEYS = 20;

export const newKeyInput = z.object({
  name: requiredLine('Name', 60).describe('History shows it beside each change that the key makes'),
  scope: z.enum(KEY_SCOPES, 'scope must be read or write').describe('A `read` key changes nothing'),
  brokerage: z
    .boolean('brokerage must be true or false')
    .default(false)
    .describe("For a broker: the key belongs to the office, and has only a broker's rights on its records"),
});
