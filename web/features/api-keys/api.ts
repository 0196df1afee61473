import type { z } from 'zod';
import type { KeyReply, MadeKey } from '#command-api/api-keys/schemas.ts';
import type { newKeyInput } from '#domain/api-keys/input.ts';
import { api } from '#web/shared/api/api.ts';
import { type Keyed, write } from '#web/shared/api/idempotency.ts';
import type { List } from '#web/shared/api/pages.ts';

export type NewKey = z.output<typeof newKeyInput>;

export const { useApiKeysQuery, useMakeKeyMutation, useRevokeKeyMutation } = api
  .enhanceEndpoints({ addTagTypes: ['ApiKeys'] })
  .injectEndpoints({
    endpoints: (build) => ({
      apiKeys: build.query<List<KeyReply>, void>({
        query: () => ({ url: '/api-keys' }),
        providesTags: ['ApiKeys'],
        keepUnusedDataFor: 0,
      }),
      makeKey: build.mutation<MadeKey, Keyed<NewKey>>({
        query: write('POST', '/api-keys'),
        invalidatesTags: ['ApiKeys'],
      }),
      revokeKey: build.mutation<object, Keyed<Pick<KeyReply, 'key_id'>>>({
        query: write('POST', '/api-keys/revoke'),
        invalidatesTags: ['ApiKeys'],
      }),
    }),
  });
