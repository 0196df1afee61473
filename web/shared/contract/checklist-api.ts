import type { Queue } from '#command-api/reviews/schemas.ts';
import type { ChecklistRecord } from '#domain/reviews/record.ts';
import { ANY_CONTRACT, ofItsContract } from '#web/shared/api/live-tags.ts';
import { contractsApi } from './api.ts';

export const { useChecklistQuery, useLazyChecklistQuery, useQueueSizeQuery } = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    checklist: build.query<ChecklistRecord, { contract_id: string; version?: number | undefined }>({
      query: (params) => ({ url: '/contract/checklist', params }),
      providesTags: ofItsContract,
    }),
    queueSize: build.query<Pick<Queue, 'total' | 'late'>, void>({
      query: () => ({ url: '/brokerage/queue', params: { limit: 1 } }),
      providesTags: [ANY_CONTRACT],
    }),
  }),
});
