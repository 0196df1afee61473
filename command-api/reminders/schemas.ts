import { z } from 'zod';
import { anyTimeZone } from '#domain/input/time-zone.ts';

export const reminderRecipient = z.object({
  email: z.string(),
  name: z.string().nullable(),
  role: z.string().describe("The label of the person's card, such as Co-Buyer"),
  status: z
    .enum(['on', 'not-me', 'stopped', 'unsubscribed', 'held-back', 'ended'])
    .describe(
      'not-me: they say that the address is wrong. stopped: they stopped this contract. ' +
        'unsubscribed: they stopped every contract. held-back: the agent reached the daily limit of new ' +
        'addresses, and this one follows on a later day. ended: the contract is over for them.',
    ),
  last_sent_at: z.iso.datetime().nullable(),
  failure: z
    .object({ at: z.iso.datetime(), reason: z.string() })
    .nullable()
    .describe('Set while the latest digest could not be delivered'),
});

export const contractReminders = z.object({ recipients: z.array(reminderRecipient) });

export const reminderSettings = z.object({
  enabled: z.boolean(),
  time_zone: z.string().nullable().describe("The caller's own choice, if they made one"),
  default_time_zone: z.string().nullable().describe('That of their oldest open contract, used otherwise'),
});

export const reminderSettingsChange = z.object({
  enabled: z.boolean('Reminders must be true or false').optional(),
  time_zone: anyTimeZone.nullable().optional().describe('Any IANA zone. Null goes back to the default'),
});

export const mailStatus = z.object({
  delivery: z
    .enum(['smtp', 'files'])
    .describe('files: no mail leaves the server, and its mailbox page shows it'),
  failing: z.boolean().describe('The latest attempts to send all failed'),
});

export type ReminderRecipient = z.infer<typeof reminderRecipient>;
export type ContractReminders = z.infer<typeof contractReminders>;
export type ReminderSettings = z.infer<typeof reminderSettings>;
export type ReminderSettingsChange = z.infer<typeof reminderSettingsChange>;
export type MailStatus = z.infer<typeof mailStatus>;
