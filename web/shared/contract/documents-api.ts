import type { Documents } from '#command-api/documents/schemas.ts';
import { ofItsContract } from '#web/shared/api/live-tags.ts';
import { contractsApi } from './api.ts';

export const { useDocumentsQuery, useLazyDocumentsQuery } = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    documents: build.query<Documents, string>({
      query: (contract_id) => ({ url: '/contract/documents', params: { contract_id } }),
      providesTags: ofItsContract,
    }),
  }),
});
