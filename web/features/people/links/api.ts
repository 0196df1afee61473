import type { ContractLinks } from '#command-api/people/links/schemas.ts';
import type { PersonIds } from '#domain/people/input.ts';
import { type Keyed, write } from '#web/shared/api/idempotency.ts';
import { ofItsContract } from '#web/shared/api/live-tags.ts';
import { contractsApi, whenStored } from '#web/shared/contract/api.ts';

const PATHS = { copy: '/contract/links', invite: '/contract/links/invite', revoke: '/contract/links/revoke' };

export type LinkAction = keyof typeof PATHS;

export const { useLinksQuery, useLinkActionMutation } = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    links: build.query<ContractLinks, string>({
      query: (contract_id) => ({ url: '/contract/links', params: { contract_id } }),
      providesTags: ofItsContract,
    }),
    linkAction: build.mutation<{ url?: string }, Keyed<PersonIds> & { action: LinkAction }>({
      query: (request) => write('POST', PATHS[request.action])(request),
      invalidatesTags: whenStored('Contract'),
    }),
  }),
});
