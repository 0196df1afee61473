import { z } from 'zod';
import { contractId } from '#domain/contracts/input.ts';
import { anyTimeZone } from '#domain/input/time-zone.ts';

const reminderRecipient = z.object({
  email: z.string(),
  name: z.string().nullable(),
  role: z.string().describe("The label of the person's card, such as Co-Buyer"),
  status: z
    .enum(['on', 'off', 'not-me', 'stopped', 'unsubscribed', 'held-back', 'ended'])
    .describe(
      'off: the team switched them off. ' +
        'not-me: they say that the address is wrong. stopped: they stopped this contract. ' +
        'unsubscribed: they stopped every contract. held-back: the agent reached the daily limit of new ' +
        'addresses, and this one follows on a later day. ended: the contract is over for them.',
    ),
  last_sent_at: z.iso.datetime().nullable(),
  failure: z
    .object({ at: z.iso.datetime(), reason: z.string() })
    .nullable()
    .describe('Set while the latest digest could not be delivered'),
  shut_out: z
    .object({ retracted: z.boolean().describe('They have since said that it is their contract') })
    .nullable()
    .describe('Set while the address has no access, because its reader said "This is not me"'),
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

const MAX_SWITCHED = 1000;

export const clientRemindersSwitch = z.object({
  contract_ids: z
    .array(contractId, 'contract_ids must be a list')
    .max(MAX_SWITCHED, `At most ${MAX_SWITCHED.toLocaleString('en-US')} contracts can be switched at once`),
  on: z.boolean('on must be true or false'),
});

export const clientRemindersSwitched = z.object({
  switched: z.array(z.string()).describe('Also those that were so already'),
  refused: z.array(z.object({ contract_id: z.string(), error: z.string() })),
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
export type ClientRemindersSwitch = z.infer<typeof clientRemindersSwitch>;
export type ClientRemindersSwitched = z.infer<typeof clientRemindersSwitched>;
export type MailStatus = z.infer<typeof mailStatus>;
