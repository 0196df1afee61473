import type { AmendmentPreviewReply, Saved } from '#command-api/contracts/schemas.ts';
import type { AmendmentInput, AmendmentTerms } from '#domain/contracts/amend/input.ts';
import { type Keyed, write } from '#web/shared/api/idempotency.ts';
import { ofItsContract } from '#web/shared/api/live-tags.ts';
import { contractsApi } from '#web/shared/contract/api.ts';

export type PreviewRequest = AmendmentTerms & { contract_id: string };

export const { useAmendmentPreviewQuery, useAmendContractMutation } = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    amendmentPreview: build.query<AmendmentPreviewReply, PreviewRequest>({
      query: (body) => ({ url: '/contract/amendment/preview', method: 'POST', body }),
      keepUnusedDataFor: 0,
      providesTags: ofItsContract,
    }),
    amendContract: build.mutation<Saved, Keyed<AmendmentInput>>({
      query: write('POST', '/contract/amendment'),
      // A 409 means that the contract has changed, so it and the preview are reloaded.
      invalidatesTags: (_, error) => {
        if (error) return error.status === 409 ? ['Contract'] : [];
        return ['ContractList'];
      },
    }),
  }),
});
