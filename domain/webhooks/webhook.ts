import { z } from 'zod';
import { ENTRY_TYPES, SALE_TYPES } from '../history/entry-types.ts';
import { requiredLine } from '../input/text.ts';

export const MAX_WEBHOOKS = 10;
export const MAX_URL_LENGTH = 2000;
export const DAYS_KEPT = 30;

/** The type of a delivery that someone asked for to try their receiver. */
export const TEST_TYPE = 'WebhookTested';

export const PAUSE_REASONS = ['asked', 'failing', 'gone', 'restored', 'signed-out', 'broker-left'] as const;
export type PauseReason = (typeof PAUSE_REASONS)[number];

export const PAUSE_WORDS: Record<PauseReason, string> = {
  asked: 'It was paused by hand.',
  failing: 'It took no delivery for a day.',
  gone: 'It answered 410 Gone.',
  restored: 'The server was restored from a backup, and it may have been removed since.',
  'signed-out':
    'Its owner got a new password or was logged out everywhere. Resume it only if you know the address.',
  'broker-left': 'Its owner is no longer a broker here. The broker who resumes it becomes its owner.',
};

export const DELIVERY_STATES = ['waiting', 'delivered', 'failed', 'withheld'] as const;
export type DeliveryState = (typeof DELIVERY_STATES)[number];

export const webhookUrl = requiredLine('The address', MAX_URL_LENGTH).refine((text) => {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password;
}, 'The address must look like https://crm.example.com/hooks, with no user or password');

const TYPES = [...SALE_TYPES, ...ENTRY_TYPES];

export const webhookTypes = z
  .array(
    z.enum(TYPES, 'types must be the types of history entries, such as ContractClosed'),
    'types must be a list',
  )
  .min(1, 'Choose at least one type of change')
  .max(TYPES.length, 'types can name each type once')
  .nullable();

export const newWebhook = z.object({
  url: webhookUrl.describe('A public HTTPS address'),
  types: webhookTypes
    .optional()
    .describe(
      'Without it, every change is sent. `SaleClosed` comes with the closing step, and `ContractClosed` only once every step is done',
    ),
  brokerage: z
    .boolean('brokerage must be true or false')
    .optional()
    .describe("For a broker: it gets only the brokerage's files, and all its brokers manage it"),
});
