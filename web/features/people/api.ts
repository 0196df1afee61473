import type { Saved } from '#command-api/contracts/schemas.ts';
import type { ContractReminders } from '#command-api/messages/schemas.ts';
import type { Suggestion, SuggestionsQuery } from '#command-api/people/schemas.ts';
import type { NewPerson, PersonEdit, PersonIds, ProgressUpdate, Readmission } from '#domain/people/input.ts';
import { type Keyed, write } from '#web/shared/api/idempotency.ts';
import { ofItsContract } from '#web/shared/api/live-tags.ts';
import { contractsApi, whenStored } from '#web/shared/contract/api.ts';

const invalidatesTags = whenStored('Contract', 'ContractList');

export const {
  useContractRemindersQuery,
  useAddPersonMutation,
  useEditPersonMutation,
  useRemovePersonMutation,
  useReadmitMutation,
  useUpdateProgressMutation,
  useSuggestionsQuery,
} = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    contractReminders: build.query<ContractReminders, string>({
      query: (contract_id) => ({ url: '/contract/reminders', params: { contract_id } }),
      // Not cached, because any edit of the people can change who is reminded.
      keepUnusedDataFor: 0,
      providesTags: ofItsContract,
    }),
    addPerson: build.mutation<Saved, Keyed<NewPerson>>({
      query: write('POST', '/contract/people'),
      invalidatesTags,
    }),
    editPerson: build.mutation<Saved, Keyed<PersonEdit>>({
      query: write('PATCH', '/contract/people'),
      invalidatesTags,
    }),
    removePerson: build.mutation<Saved, Keyed<PersonIds>>({
      query: write('POST', '/contract/people/remove'),
      invalidatesTags,
    }),
    readmit: build.mutation<Saved, Keyed<Readmission>>({
      query: write('POST', '/contract/people/readmit'),
      invalidatesTags,
    }),
    updateProgress: build.mutation<Saved, Keyed<ProgressUpdate>>({
      query: write('PATCH', '/contract/progress'),
      invalidatesTags,
    }),
    suggestions: build.query<{ Items: Suggestion[] }, SuggestionsQuery>({
      query: (params) => ({ url: '/people/suggestions', params }),
      keepUnusedDataFor: 10,
    }),
  }),
});
