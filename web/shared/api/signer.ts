import type { Signer } from '#command-api/history/exports/schemas.ts';
import { api } from './api.ts';

/** The key that signs exports and seals. */
export const { useSignerQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    signer: build.query<Signer, void>({
      query: () => ({ url: '/signing-key' }),
      extraOptions: { public: true },
    }),
  }),
});
