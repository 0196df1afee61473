import type { ContractList, Saved } from '#command-api/contracts/schemas.ts';
import type { ContractEdit, NewContract, StepStatusInput } from '#domain/contracts/input.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { api } from '#web/shared/api/api.ts';
import { type Keyed, write } from '#web/shared/api/idempotency.ts';
import { livePagesOf, ofItsContract } from '#web/shared/api/live-tags.ts';
import type { Params } from '#web/shared/api/pages.ts';

type Tag = 'Contract' | 'ContractList';

export const whenStored =
  (...tags: Tag[]) =>
  (_: unknown, error: unknown): Tag[] =>
    error ? [] : tags;

export const contractsApi = api
  .enhanceEndpoints({ addTagTypes: ['Contract', 'ContractList'] })
  .injectEndpoints({
    endpoints: (build) => ({
      contracts: build.infiniteQuery<ContractList, Params, string>(livePagesOf('/contracts')),
      contract: build.query<ContractRecord, string>({
        query: (contract_id) => ({ url: '/contract', params: { contract_id, archived: 'too' } }),
        providesTags: ofItsContract,
      }),
      createContract: build.mutation<Saved, Keyed<NewContract>>({
        query: write('POST', '/contract'),
        invalidatesTags: whenStored('ContractList'),
      }),
      editContract: build.mutation<Saved, Keyed<ContractEdit>>({
        query: write('PATCH', '/contract'),
        invalidatesTags: whenStored('Contract', 'ContractList'),
      }),
      updateStepStatus: build.mutation<Saved, Keyed<StepStatusInput>>({
        query: write('PATCH', '/contract/step'),
        invalidatesTags: whenStored('Contract', 'ContractList'),
      }),
      archiveContract: build.mutation<Saved, Keyed<{ contract_id: string; contract_archive_notes?: string }>>(
        {
          query: write('PATCH', '/contract/archive'),
          invalidatesTags: whenStored('ContractList'),
        },
      ),
    }),
  });

export const {
  useContractsInfiniteQuery,
  useContractQuery,
  useLazyContractQuery,
  useCreateContractMutation,
  useEditContractMutation,
  useUpdateStepStatusMutation,
  useArchiveContractMutation,
} = contractsApi;
