import type {
  Copied,
  ListedMessage,
  MessageFailure,
  MessagePreview,
  Written,
} from '#command-api/messages/written/schemas.ts';
import type { MessageIds, MessageInput } from '#domain/messages/input.ts';
import { type Keyed, write } from '#web/shared/api/idempotency.ts';
import { ANY_CONTRACT, contractTag, ofItsContract } from '#web/shared/api/live-tags.ts';
import { type List, type Params, pagesOf } from '#web/shared/api/pages.ts';
import { contractsApi, whenStored } from '#web/shared/contract/api.ts';

export type CopyInput = Omit<MessageInput, 'document_ids'>;

const invalidatesTags = whenStored('Contract', 'ContractList');

export const {
  useMessagePreviewQuery,
  useSendMessageMutation,
  useCopyMessageMutation,
  useMessagesInfiniteQuery,
  useMessageFailuresQuery,
  useDismissFailureMutation,
} = contractsApi.enhanceEndpoints({ addTagTypes: ['Signature'] }).injectEndpoints({
  endpoints: (build) => ({
    messagePreview: build.query<MessagePreview, MessageInput>({
      query: (body) => ({ url: '/contract/message/preview', method: 'POST', body }),
      providesTags: (_result, _error, { contract_id }) => [contractTag(contract_id), 'Signature'],
      keepUnusedDataFor: 0,
    }),
    sendMessage: build.mutation<Written, Keyed<MessageInput>>({
      query: write('POST', '/contract/message'),
      invalidatesTags,
    }),
    copyMessage: build.mutation<Copied, Keyed<CopyInput>>({
      query: write('POST', '/contract/message/copy'),
      invalidatesTags,
    }),
    messages: build.infiniteQuery<List<ListedMessage>, Params, string>({
      ...pagesOf('/contract/messages'),
      providesTags: ofItsContract,
    }),
    messageFailures: build.query<MessageFailure[], void>({
      query: () => ({ url: '/messages/failures' }),
      transformResponse: ({ Items }: List<MessageFailure>) => Items,
      providesTags: [ANY_CONTRACT],
    }),
    dismissFailure: build.mutation<unknown, Keyed<MessageIds>>({
      query: write('POST', '/contract/message/dismiss'),
      invalidatesTags,
    }),
  }),
});
