import type { ContractReminders, MailStatus } from '#command-api/reminders/schemas.ts';
import { api } from '../server/api.ts';

export const { useMailStatusQuery, useContractRemindersQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    mailStatus: build.query<MailStatus, void>({
      query: () => ({ url: '/mail/status' }),
      extraOptions: { public: true },
    }),
    contractReminders: build.query<ContractReminders, string>({
      query: (contract_id) => ({ url: '/contract/reminders', params: { contract_id } }),
      // Who is reminded changes with every edit of the people.
      keepUnusedDataFor: 0,
    }),
  }),
});
