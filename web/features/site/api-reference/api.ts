import { api } from '#web/shared/api/api.ts';
import type { OpenApi } from './document.ts';

export const { useOpenApiQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    openApi: build.query<OpenApi, void>({
      query: () => ({ url: '/openapi.json' }),
      extraOptions: { public: true },
    }),
  }),
});
