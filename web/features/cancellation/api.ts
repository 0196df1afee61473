import type { z } from 'zod';
import type { Saved } from '#command-api/contracts/schemas.ts';
import type { cancelInput, reinstateInput } from '#domain/contracts/cancel-contract.ts';
import { contractsApi, whenStored } from '../contracts/api.ts';
import { type Keyed, write } from '../server/idempotency.ts';

export const { useCancelContractMutation, useReinstateContractMutation } = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    cancelContract: build.mutation<Saved, Keyed<z.output<typeof cancelInput>>>({
      query: write('POST', '/contract/cancel'),
      invalidatesTags: whenStored('ContractList'),
    }),
    reinstateContract: build.mutation<Saved, Keyed<z.output<typeof reinstateInput>>>({
      query: write('POST', '/contract/reinstate'),
      invalidatesTags: whenStored('ContractList'),
    }),
  }),
});
