import type { Unfiled } from '#command-api/brokerages/schemas.ts';
import type { ContractSummary } from '#command-api/contracts/schemas.ts';
import type { MemberRole } from '#domain/teams/roster.ts';
import { newId, write } from '#web/shared/api/idempotency.ts';
import { ANY_CONTRACT, livePagesOf } from '#web/shared/api/live-tags.ts';
import type { List, Params } from '#web/shared/api/pages.ts';
import { affiliationApi } from './api.ts';

/** The body of each command, by its method and path. */
export interface Commands {
  'POST /brokerage': { name: string; contract_ids: string[]; suggested_checklist: boolean };
  'PATCH /brokerage': { name: string; was: { name: string } };
  'POST /brokerage/invite': { email: string; role: MemberRole };
  'PATCH /brokerage/member': { email: string; role: MemberRole };
  'POST /brokerage/join': { brokerage_id: string; contract_ids: string[] };
  'POST /brokerage/leave': { brokerage_id: string; email?: string };
  'PUT /brokerage/second-factor': { required: boolean };
  'POST /brokerage/file': { contract_ids: string[] };
  'POST /contract/review': { contract_id: string; version: number; note: string };
  'POST /contract/reassign': { contract_id: string; agent_email: string; reason: string };
  'POST /contract/release': { contract_id: string; reason: string };
  'POST /contract/restore': { contract_id: string };
}

export const {
  useUnfiledQuery,
  useFilesInfiniteQuery,
  useBrokerageCommandMutation,
  useReassignOpenMutation,
} = affiliationApi.enhanceEndpoints({ addTagTypes: ['Contract', 'ContractList'] }).injectEndpoints({
  endpoints: (build) => ({
    unfiled: build.query<Unfiled, void>({
      query: () => ({ url: '/brokerage/unfiled' }),
      transformResponse: ({ contracts }: { contracts: Unfiled }) => contracts,
      providesTags: [ANY_CONTRACT],
      keepUnusedDataFor: 0,
    }),
    files: build.infiniteQuery<List<ContractSummary>, Params, string>(livePagesOf('/brokerage/contracts')),
    brokerageCommand: build.mutation<unknown, { route: keyof Commands; body: unknown; key: string }>({
      query: ({ route, ...keyed }) => {
        const [method, url] = route.split(' ') as [Parameters<typeof write>[0], string];
        return write(method, url)(keyed);
      },
      // A broker who releases a contract can no longer read it.
      invalidatesTags: (_, error, { route }) =>
        error ? [] : ['Brokerage', 'ContractList', route === 'POST /contract/release' ? null : 'Contract'],
    }),
    /** Gives how many contracts it moved. It stops at a failure, and another try moves the rest. */
    reassignOpen: build.mutation<number, { former: string; agent_email: string }>({
      async queryFn({ former, agent_email }, _api, _options, send) {
        const params = { agent: former, status: 'Pending', limit: '1000' };
        const open = await send({ url: '/brokerage/contracts', params });
        if (open.error) return { error: open.error };
        const { Items } = open.data as List<ContractSummary>;
        const reassign = write('POST', '/contract/reassign');
        for (const { contract_id } of Items) {
          const { error } = await send(reassign({ body: { contract_id, agent_email }, key: newId() }));
          if (error) return { error };
        }
        return { data: Items.length };
      },
      invalidatesTags: ['Brokerage', 'ContractList', 'Contract'],
    }),
  }),
});
