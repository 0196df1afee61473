import type { HistoryCheck } from '#command-api/history/schemas.ts';
import type { List } from '#command-api/http/schemas.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { HistoryEntry } from '#domain/history/entry.ts';
import { ofItsContract } from '#web/shared/api/live-tags.ts';
import { contractsApi } from '#web/shared/contract/api.ts';

/** A point in a contract's past, from the URL: a version or an instant. */
export interface Moment {
  version?: string | undefined;
  as_of?: string | undefined;
}

export const { useHistoryQuery, useHistoryCheckQuery, usePastContractQuery } = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    // Loads every page, because the filters' options come from the steps and people in the entries.
    history: build.query<HistoryEntry[], string>({
      async queryFn(contract_id, _context, _options, request) {
        const entries: HistoryEntry[] = [];
        let cursor: string | undefined;
        do {
          const reply = await request({
            url: '/contract/history',
            params: { contract_id, limit: 1000, cursor },
          });
          if (reply.error) return { error: reply.error };
          const page = reply.data as List<HistoryEntry>;
          entries.push(...page.Items);
          cursor = page.next ?? undefined;
        } while (cursor);
        return { data: entries };
      },
      providesTags: ofItsContract,
    }),
    historyCheck: build.query<HistoryCheck, string>({
      query: (contract_id) => ({ url: '/contract/history/check', params: { contract_id } }),
      // Never cached: the log may have been altered since an earlier check.
      keepUnusedDataFor: 0,
    }),
    pastContract: build.query<ContractRecord, Moment & { contract_id: string }>({
      query: (params) => ({ url: '/contract', params }),
    }),
  }),
});
