import type { Logged } from '#command-api/reports/schemas.ts';
import type { Report } from '#domain/reports/report.ts';
import { api } from '#web/shared/api/api.ts';
import { ANY_CONTRACT } from '#web/shared/api/live-tags.ts';
import { type List, type Params, pagesOf } from '#web/shared/api/pages.ts';

/** What stood at a past instant cannot change. */
const providesTags = (_result: unknown, _error: unknown, { as_of }: Params): (typeof ANY_CONTRACT)[] =>
  as_of ? [] : [ANY_CONTRACT];

export const { useReportQuery, useBehindFigureInfiniteQuery, useTransactionLogInfiniteQuery } = api
  .enhanceEndpoints({ addTagTypes: ['ContractList'] })
  .injectEndpoints({
    endpoints: (build) => ({
      report: build.query<Report, Params>({ query: (params) => ({ url: '/reports', params }), providesTags }),
      behindFigure: build.infiniteQuery<List<Logged>, Params, string>({
        ...pagesOf('/reports/contracts'),
        providesTags,
      }),
      transactionLog: build.infiniteQuery<List<Logged>, Params, string>({
        ...pagesOf('/brokerage/log'),
        providesTags,
      }),
    }),
  });
