import type { ListedTemplate, Templates } from '#command-api/messages/templates/schemas.ts';
import type {
  AutomaticInput,
  RemoveTemplateInput,
  SaveTemplateInput,
} from '#domain/messages/templates/input.ts';
import { type Keyed, write } from '#web/shared/api/idempotency.ts';
import { contractsApi } from '#web/shared/contract/api.ts';

export type { ListedTemplate, Templates };

type Where = { contract_id: string } | { agent_email: string; replaced?: 'too' };

// Drafts are written from templates, and are tagged as lists of contracts are.
const invalidatesTags = ['Templates', 'ContractList'] as const;

export const {
  useTemplatesQuery,
  useLazyTemplatesQuery,
  useSaveTemplateMutation,
  useRemoveTemplateMutation,
  useSetAutomaticMutation,
} = contractsApi.enhanceEndpoints({ addTagTypes: ['Templates'] }).injectEndpoints({
  endpoints: (build) => ({
    // No live update tells of a colleague's change, so nothing is kept after its screen closes.
    templates: build.query<Templates, Where>({
      query: (params) => ({ url: '/templates', params }),
      providesTags: ['Templates'],
      keepUnusedDataFor: 0,
    }),
    saveTemplate: build.mutation<{ template_id: string }, Keyed<SaveTemplateInput>>({
      query: write('POST', '/template'),
      invalidatesTags,
    }),
    removeTemplate: build.mutation<unknown, Keyed<RemoveTemplateInput>>({
      query: write('POST', '/template/remove'),
      invalidatesTags,
    }),
    setAutomatic: build.mutation<unknown, AutomaticInput>({
      query: (body) => ({ url: '/template/automatic', method: 'PATCH', body }),
      invalidatesTags,
    }),
  }),
});
