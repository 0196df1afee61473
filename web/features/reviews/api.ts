import type { OfficeChecklistReply, Policy, Queue, WantingFile } from '#command-api/reviews/schemas.ts';
import type {
  ChecklistInput,
  DecisionInput,
  PolicyInput,
  RequestInput,
  WaiveInput,
} from '#domain/reviews/input.ts';
import { type Keyed, write } from '#web/shared/api/idempotency.ts';
import { ANY_CONTRACT, livePagesOf } from '#web/shared/api/live-tags.ts';
import { type List, type Params, pagesOf } from '#web/shared/api/pages.ts';
import { contractsApi, whenStored } from '#web/shared/contract/api.ts';

/** The body of each of a broker's commands on one file, by its path under `/contract/`. */
export interface Rulings {
  'document/review': DecisionInput;
  'checklist/waive': WaiveInput;
  'checklist/request': RequestInput;
  hold: { contract_id: string; reason: string };
  'hold/lift': { contract_id: string; reason: string };
}

const stored = whenStored('Contract', 'ContractList');

export const {
  useQueueInfiniteQuery,
  useWantedDocumentsInfiniteQuery,
  useOfficeChecklistQuery,
  useLazyOfficeChecklistQuery,
  usePolicyQuery,
  useLazyPolicyQuery,
  useSaveChecklistMutation,
  useSavePolicyMutation,
  useRuleMutation,
} = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    queue: build.infiniteQuery<Queue, Params, string>(livePagesOf('/brokerage/queue')),
    wantedDocuments: build.infiniteQuery<List<WantingFile>, Params, string>({
      ...pagesOf('/wanted-documents'),
      providesTags: [ANY_CONTRACT],
    }),
    officeChecklist: build.query<OfficeChecklistReply, void>({
      query: () => ({ url: '/brokerage/checklist' }),
      keepUnusedDataFor: 0,
    }),
    policy: build.query<Policy, void>({ query: () => ({ url: '/brokerage/policy' }), keepUnusedDataFor: 0 }),
    saveChecklist: build.mutation<{ version: number }, Keyed<ChecklistInput>>({
      query: write('PUT', '/brokerage/checklist'),
      invalidatesTags: stored,
    }),
    savePolicy: build.mutation<unknown, Keyed<PolicyInput>>({
      query: write('PATCH', '/brokerage/policy'),
      invalidatesTags: stored,
    }),
    rule: build.mutation<unknown, Keyed<unknown> & { route: keyof Rulings }>({
      query: ({ route, ...keyed }) => write('POST', `/contract/${route}`)(keyed),
      // Also after a refusal, which mostly means that the page is behind.
      invalidatesTags: ['Contract', 'ContractList'],
    }),
  }),
});
