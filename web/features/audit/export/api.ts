import type { PastExport } from '#command-api/audit/export/schemas.ts';
import type { Period } from '#domain/reports/figures.ts';
import { api } from '#web/shared/api/api.ts';
import { type List, type Params, pagesOf } from '#web/shared/api/pages.ts';

export const { useExportLinkMutation, usePastExportsInfiniteQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    exportLink: build.mutation<{ url: string }, Period>({
      query: (body) => ({ url: '/brokerage/export/link', method: 'POST', body }),
    }),
    pastExports: build.infiniteQuery<List<PastExport>, Params, string>(pagesOf('/brokerage/exports')),
  }),
});
