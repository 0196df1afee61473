import type { FactorRule, OwnFactorRules } from '#command-api/brokerages/schemas.ts';
import { affiliationApi } from './api.ts';

export const { useFactorRuleQuery, useOwnFactorRulesQuery } = affiliationApi
  .enhanceEndpoints({ addTagTypes: ['Agents'] })
  .injectEndpoints({
    endpoints: (build) => ({
      factorRule: build.query<FactorRule, void>({
        query: () => ({ url: '/brokerage/second-factor' }),
        providesTags: ['Brokerage'],
        keepUnusedDataFor: 0,
      }),
      ownFactorRules: build.query<OwnFactorRules['required_by'], void>({
        query: () => ({ url: '/account/second-factor' }),
        transformResponse: ({ required_by }: OwnFactorRules) => required_by,
        providesTags: ['Brokerage', 'Agents'],
        keepUnusedDataFor: 0,
      }),
    }),
  });
