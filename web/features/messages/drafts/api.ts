import { useEffect } from 'react';
import type { Draft } from '#command-api/messages/drafts/schemas.ts';
import type { Written } from '#command-api/messages/written/schemas.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { MessageInput } from '#domain/messages/input.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { type Keyed, write } from '#web/shared/api/idempotency.ts';
import { ANY_CONTRACT, contractTag } from '#web/shared/api/live-tags.ts';
import { type List, type Params, pagesOf } from '#web/shared/api/pages.ts';
import { contractsApi } from '#web/shared/contract/api.ts';

const draftsApi = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    drafts: build.infiniteQuery<List<Draft>, Params, string>({
      ...pagesOf('/drafts'),
      providesTags: [ANY_CONTRACT],
    }),
    contractDrafts: build.query<Draft[], string>({
      query: (contract_id) => ({ url: '/contract/drafts', params: { contract_id } }),
      transformResponse: ({ Items }: List<Draft>) => Items,
      providesTags: (_result, _error, id) => [contractTag(id), 'ContractList'],
      keepUnusedDataFor: 0,
    }),
    /** Reloads nothing, so that a run of them reloads its list only once. */
    sendOneOfMany: build.mutation<Written, Keyed<MessageInput>>({
      query: write('POST', '/contract/message'),
    }),
    discardDraft: build.mutation<unknown, Pick<Draft, 'contract_id' | 'draft_id'>>({
      query: (body) => ({ url: '/contract/draft/discard', method: 'POST', body }),
      invalidatesTags: ['Contract', 'ContractList'],
    }),
  }),
});

export const { useSendOneOfManyMutation, useDiscardDraftMutation } = draftsApi;

export const reloadDrafts = draftsApi.util.invalidateTags(['Contract', 'ContractList']);

export interface LoadedDrafts {
  /** Undefined until they have all loaded. */
  drafts: Draft[] | undefined;
  problem: string | undefined;
  retry(): void;
}

/** A new day brings drafts without any change to tell of. */
const FRESH = { refetchOnFocus: true, pollingInterval: 15 * 60_000, skipPollingIfUnfocused: true };

/** Every draft of a kind, across the user's agents. */
export function useDrafts(kind: 'step' | 'weekly'): LoadedDrafts {
  const { currentData, error, hasNextPage, isFetching, fetchNextPage, refetch } =
    draftsApi.useDraftsInfiniteQuery({ kind, limit: '500' }, FRESH);
  useEffect(() => {
    if (hasNextPage && !isFetching && !error) fetchNextPage();
  });
  return {
    drafts: hasNextPage ? undefined : currentData?.pages.flatMap(({ Items }) => Items),
    problem: error && !isFetching ? failureOf(error).message : undefined,
    retry: refetch,
  };
}

/** A contract's drafts of one kind. Someone who cannot edit it has none. */
export function useContractDrafts(
  { contract_id, rights }: ContractRecord,
  kind: Draft['kind'],
): LoadedDrafts {
  const skip = !rights.includes('edit');
  const { currentData, error, isFetching, refetch } = draftsApi.useContractDraftsQuery(contract_id, {
    ...FRESH,
    skip,
  });
  return {
    drafts: skip ? [] : currentData?.filter((draft) => draft.kind === kind),
    problem: error && !isFetching ? failureOf(error).message : undefined,
    retry: refetch,
  };
}
