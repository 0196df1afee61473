import type { Saved } from '#command-api/contracts/schemas.ts';
import type { Documents } from '#command-api/documents/schemas.ts';
import type { RefileInput, WithdrawInput } from '#domain/documents/input.ts';
import { type Keyed, write } from '#web/shared/api/idempotency.ts';
import { ofItsContract } from '#web/shared/api/live-tags.ts';
import { contractsApi, whenStored } from '#web/shared/contract/api.ts';

interface Fetching {
  params: { contract_id: string; document_id: string; version: number };
  /** Receives the file's content, which is too large to keep in the Redux store. */
  take(content: Blob): void;
}

export const {
  usePastDocumentsQuery,
  useFetchDocumentMutation,
  useRefileDocumentMutation,
  useWithdrawDocumentMutation,
} = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    pastDocuments: build.query<Documents, { contract_id: string; version: number }>({
      query: (params) => ({ url: '/contract/documents', params }),
      providesTags: ofItsContract,
    }),
    fetchDocument: build.mutation<null, Fetching>({
      query: ({ params, take }) => ({
        url: '/contract/document',
        params,
        timeout: 0,
        async responseHandler(response: Response): Promise<unknown> {
          if (!response.ok) return response.json();
          take(await response.blob());
          return null;
        },
      }),
    }),
    refileDocument: build.mutation<Saved, Keyed<RefileInput>>({
      query: write('PATCH', '/contract/document'),
      invalidatesTags: whenStored('Contract', 'ContractList'),
    }),
    withdrawDocument: build.mutation<Saved, Keyed<WithdrawInput>>({
      query: write('POST', '/contract/document/withdraw'),
      invalidatesTags: whenStored('Contract', 'ContractList'),
    }),
  }),
});
