import type { DailySeal, SealCheck, SealReply } from '#command-api/audit/seals/schemas.ts';
import { api } from '#web/shared/api/api.ts';
import { type List, type Params, pagesOf } from '#web/shared/api/pages.ts';

export const { useSealsInfiniteQuery, useCheckSealMutation, useDailySealQuery, useSwitchDailySealMutation } =
  api.enhanceEndpoints({ addTagTypes: ['DailySeal'] }).injectEndpoints({
    endpoints: (build) => ({
      seals: build.infiniteQuery<List<SealReply>, Params, string>(pagesOf('/brokerage/seals')),
      checkSeal: build.mutation<SealCheck, Blob>({
        // No timeout: it reads every event of the office.
        query: (body) => ({ url: '/brokerage/seal/check', method: 'POST', body, timeout: 0 }),
      }),
      dailySeal: build.query<DailySeal, void>({
        query: () => ({ url: '/account/daily-seal' }),
        providesTags: ['DailySeal'],
      }),
      switchDailySeal: build.mutation<DailySeal, Pick<DailySeal, 'enabled'>>({
        query: (body) => ({ url: '/account/daily-seal', method: 'PUT', body }),
        invalidatesTags: ['DailySeal'],
      }),
    }),
  });
