import type { OwnAccount } from '#command-api/account/schemas.ts';
import type { ReminderSettings, ReminderSettingsChange } from '#command-api/reminders/schemas.ts';
import { api } from '../server/api.ts';

export const { useAccountQuery, useReminderSettingsQuery, useChangeReminderSettingsMutation } =
  api.injectEndpoints({
    endpoints: (build) => ({
      account: build.query<OwnAccount, void>({ query: () => ({ url: '/account' }), keepUnusedDataFor: 0 }),
      reminderSettings: build.query<ReminderSettings, void>({
        query: () => ({ url: '/reminders/settings' }),
        keepUnusedDataFor: 0,
      }),
      changeReminderSettings: build.mutation<ReminderSettings, ReminderSettingsChange>({
        query: (body) => ({ url: '/reminders/settings', method: 'PATCH', body }),
      }),
    }),
  });
