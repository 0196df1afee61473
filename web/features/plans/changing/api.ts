import type { PlanPreviewReply, Saved } from '#command-api/contracts/schemas.ts';
import type { PlanChangeInput, PlanChoice } from '#domain/contracts/change-plan/input.ts';
import { type Keyed, write } from '#web/shared/api/idempotency.ts';
import { ofItsContract } from '#web/shared/api/live-tags.ts';
import { contractsApi } from '#web/shared/contract/api.ts';

export type PlanRequest = PlanChoice & { contract_id: string };

export const { usePlanPreviewQuery, useChangePlanMutation } = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    planPreview: build.query<PlanPreviewReply, PlanRequest>({
      query: (body) => ({ url: '/contract/plan/preview', method: 'POST', body }),
      keepUnusedDataFor: 0,
      providesTags: ofItsContract,
    }),
    changePlan: build.mutation<Saved, Keyed<PlanChangeInput>>({
      query: write('PATCH', '/contract/plan'),
      // A 409 means that the contract has changed, so it and the preview are reloaded.
      invalidatesTags: (_, error) => {
        if (error) return error.status === 409 ? ['Contract'] : [];
        return ['ContractList'];
      },
    }),
  }),
});
