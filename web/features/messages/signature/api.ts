import type { z } from 'zod';
import type { signatureReply } from '#command-api/messages/written/schemas.ts';
import { api } from '#web/shared/api/api.ts';

export type Signature = z.infer<typeof signatureReply>;

export const { useSignatureQuery, useChangeSignatureMutation } = api
  .enhanceEndpoints({ addTagTypes: ['Signature'] })
  .injectEndpoints({
    endpoints: (build) => ({
      signature: build.query<Signature, void>({
        query: () => ({ url: '/account/signature' }),
        providesTags: ['Signature'],
        keepUnusedDataFor: 0,
      }),
      changeSignature: build.mutation<unknown, { signature: string }>({
        query: (body) => ({ url: '/account/signature', method: 'PATCH', body }),
        invalidatesTags: ['Signature'],
      }),
    }),
  });
